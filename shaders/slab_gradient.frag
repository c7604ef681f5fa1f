// Subtracts the pressure's central difference. A solid mirrors the pressure, so nothing pushes across its face.
uniform sampler2D velocity;
uniform sampler2D pressure;
uniform float factor;

vec4 compute(ivec2 cell) {
  vec2 gradient = vec2(0.0);
  for (int side = 0; side < 4; ++side) {
    ivec2 other = cell + kOutward[side];
    if (!isSolid(other, 1)) gradient += 0.5 * vec2(kOutward[side]) * (at(pressure, other).r - at(pressure, cell).r);
  }
  return vec4(at(velocity, cell).xy - factor * gradient, 0.0, 0.0);
}
