// Central differences of the velocity, per cell.
uniform sampler2D velocity;

float curlAt(ivec2 cell) {
  return 0.5 * ((at(velocity, cell + kRight).y - at(velocity, cell - kRight).y) - (at(velocity, cell + kUp).x - at(velocity, cell - kUp).x));
}

// A face carries the mean of the centres beside it, unless one of them is a solid.
float outflowAt(ivec2 cell) {
  if (isSolid(cell, 1)) return 0.0;
  float outflow = 0.0;
  for (int side = 0; side < 4; ++side) {
    ivec2 other = cell + kOutward[side];
    vec2 face = isSolid(other, 1) ? solidAt(other, 1).zw : 0.5 * (at(velocity, cell).xy + at(velocity, other).xy);
    outflow += dot(face, vec2(kOutward[side]));
  }
  return outflow;
}
