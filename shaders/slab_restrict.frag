// Each coarse cell gets the sum of its children's residuals.
vec4 compute(ivec2 cell) {
  vec4 sum = vec4(0.0);
  for (int k = 0; k < 4; ++k) {
    ivec2 child = 2 * cell + ivec2(k & 1, k >> 1);
    if (all(lessThan(child, textureSize(coefficients, 0) - 1))) sum += residualAt(child, rowAt(child));
  }
  return sum;
}
