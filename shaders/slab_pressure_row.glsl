// The CPU assembles the pressure equation at every level: a cell's left weight, bottom weight and diagonal.
uniform sampler2D coefficients;

Row rowAt(ivec2 cell) {
  vec4 own = texelFetch(coefficients, cell, 0);
  return Row(vec4(own.x, texelFetch(coefficients, cell + kRight, 0).x, own.y, texelFetch(coefficients, cell + kUp, 0).y), own.zzzz);
}
