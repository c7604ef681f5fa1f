// Vorticity confinement, decay and buoyancy. Each strength is already times dt.
uniform sampler2D velocity;
uniform sampler2D vorticity;
uniform sampler2D dye;
uniform int dyeDetail;
uniform float confinement;
uniform float fade;
uniform float buoyancy;

float spinAt(ivec2 cell) { return abs(at(vorticity, cell).r); }

vec4 compute(ivec2 cell) {
  vec2 flow = at(velocity, cell).xy;
  if (confinement > 0.0) {
    vec2 gradient = vec2(spinAt(cell + kRight) - spinAt(cell - kRight), spinAt(cell + kUp) - spinAt(cell - kUp));
    flow += confinement * at(vorticity, cell).r * vec2(gradient.y, -gradient.x) / (length(gradient) + 1e-3 * spinAt(cell) + 1e-18);
  }
  float density = 0.5 * (at(dye, cell * dyeDetail + dyeDetail / 2).a + at(dye, cell * dyeDetail + (dyeDetail - 1) / 2).a);
  return vec4(fade * flow + vec2(0.0, buoyancy * density), 0.0, 0.0);
}
