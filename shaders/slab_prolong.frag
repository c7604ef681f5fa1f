// Adds the coarse correction, interpolated linearly but never through a wall. With no conjugate gradients around
// it, the cycle needs this smoother transfer than the CPU's.
uniform sampler2D coarse;

vec4 compute(ivec2 cell) {
  ivec2 parent = cell / 2, toward = 2 * (cell & 1) - 1;
  Row row = rowAt(parent);
  vec2 open = min(vec2(row.faces[cell.x & 1], row.faces[2 + (cell.y & 1)]), 1.0);
  float own = at(coarse, parent).r;
  vec2 beside = vec2(at(coarse, parent + toward * kRight).r, at(coarse, parent + toward * kUp).r);
  // Towards an open side the ghost holds minus the parent, which brings the correction to zero there.
  for (int side = 0; side < 4; ++side) {
    if (sideKind(side) == kOpen && isBeyond(side, cell + toward)) open[side / 2] = 1.0;
  }
  return at(unknown, cell) + own + 0.25 * dot(open, beside - own);
}
