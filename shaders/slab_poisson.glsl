// The operator of numerics/poisson_operator.hpp, and one weighted pass of relaxation. Equal weights on even and odd
// cells are Jacobi; Gauss-Seidel is a pass for each colour, since a fragment cannot see what its neighbours write.
uniform sampler2D unknown;
uniform sampler2D rightHandSide;
uniform bool startsFromZero;
uniform vec2 parityWeights;

// The weights of the left, right, bottom and top faces, and the diagonal for each channel.
struct Row {
  vec4 faces;
  vec4 diagonal;
};

vec4 residualAt(ivec2 cell, Row row) {
  if (startsFromZero) return at(rightHandSide, cell);
  vec4 x = at(unknown, cell);
  mat4 differences = mat4(x - at(unknown, cell - kRight), x - at(unknown, cell + kRight), x - at(unknown, cell - kUp), x - at(unknown, cell + kUp));
  return at(rightHandSide, cell) - differences * row.faces - row.diagonal * x;
}

vec4 relaxed(ivec2 cell, Row row) {
  vec4 centre = dot(row.faces, vec4(1.0)) + row.diagonal;
  if (centre.x == 0.0) return vec4(0.0);
  return (startsFromZero ? vec4(0.0) : at(unknown, cell)) + parityWeights[(cell.x + cell.y) & 1] * residualAt(cell, row) / centre;
}
