// Draws the solids, over whatever is there.
in vec2 uv;
out vec4 pixel;

vec3 unpacked(float rgb) { return vec3((ivec3(int(rgb)) >> ivec3(16, 8, 0)) & 255) / 255.0; }

// A rim a few pixels wide catches the light from the upper left.
vec3 withRim(vec3 body, float pixelsInside, vec2 outward) {
  return body * (0.86 + (1.0 - smoothstep(1.0, 3.5, pixelsInside)) * (0.18 + 0.26 * dot(outward, vec2(-0.6, 0.8))));
}

void main() {
  vec2 cells = vec2(textureSize(solids, 0));
  float cellSize = 1.0 / (fwidth(uv.y) * window.w * cells.y);
  vec2 position = placeAt(uv) * cells;
  ivec2 cell = ivec2(position);
  float paint = solidAt(cell).g;
  if (paint < 0.0) {
    vec2 toward = sign(fract(position) - 0.5);
    vec2 depth = (0.5 - abs(fract(position) - 0.5)) * cellSize;
    if (solidAt(cell + ivec2(toward.x, 0)).g < 0.0) depth.x = 1e3;
    if (solidAt(cell + ivec2(0, toward.y)).g < 0.0) depth.y = 1e3;
    vec2 outward = depth.x < depth.y ? vec2(toward.x, 0.0) : vec2(0.0, toward.y);
    pixel = vec4(withRim(unpacked(-1.0 - paint), min(depth.x, depth.y), outward), 1.0);
    return;
  }
  vec2 outward;
  float pixelsInside = -outlineDistance(position, outward) * cellSize;
  pixel = clamp(pixelsInside + 0.5, 0.0, 1.0) * vec4(withRim(unpacked(paint), pixelsInside, outward), 1.0);
}
