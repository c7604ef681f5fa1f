// The value of a grid between its samples: the twin of numerics/interpolation.hpp and near_solids.hpp.
// Points are in the cells of the grid being read, `scale` of which span a cell of velocity.
uniform bool filtersInHardware;

vec2 confine(vec2 point, int scale) {
  vec2 cells = size / float(detail) * float(scale);
  vec4 reach = 0.5 * (vec4(equal(ivec4(sides), ivec4(kInflow))) + vec4(equal(ivec4(sides), ivec4(kOpen))));
  return clamp(point - vec2(isPeriodic()) * cells * floor(point / cells), -reach.xz, cells + reach.yw);
}

// Lower left, lower right, upper left, upper right.
mat4 cornersOf(sampler2D grid, vec2 point) {
  ivec2 first = ivec2(floor(point - 0.5));
  return mat4(at(grid, first), at(grid, first + kRight), at(grid, first + kUp), at(grid, first + 1));
}

// Near a solid, the samples that it hides get no weight.
vec4 weightsAt(vec2 point, int scale, bool isNear) {
  vec2 t = fract(point - 0.5);
  vec4 weights = vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.y, 1.0 - t.y, t.y, t.y);
  if (!isNear) return weights;
  vec4 usable;
  for (int k = 0; k < 4; ++k) usable[k] = float(!isSolid(ivec2(floor(point - 0.5)) + ivec2(k & 1, k >> 1), scale));
  int nearest = int(t.x >= 0.5) + 2 * int(t.y >= 0.5);
  if (usable[nearest ^ 1] + usable[nearest ^ 2] == 0.0) usable[nearest ^ 3] = 0.0;
  float total = dot(weights, usable);
  return total < 1e-6 ? weights : weights * usable / total;
}

// A texel's centre is at (texel + 0.5) / size, so a position in cells needs only the halo added.
vec4 bilinear(sampler2D grid, vec2 point, int scale, bool isNear) {
  if (filtersInHardware && !isNear) return textureLod(grid, (point + float(kHalo)) / vec2(textureSize(grid, 0)), 0.0);
  return cornersOf(grid, point) * weightsAt(point, scale, isNear);
}

// `kind` is in the order of `Interpolation`.
vec4 hermite(mat4 f, float t, int kind) {
  vec4 delta = f[2] - f[1], d1 = 0.5 * (f[2] - f[0]), d2 = 0.5 * (f[3] - f[1]);
  if (kind == 2) {
    d1 *= vec4(greaterThan(d1 * delta, vec4(0.0)));
    d2 *= vec4(greaterThan(d2 * delta, vec4(0.0)));
  } else if (kind == 3) {
    d1 = clamp(d1, min(3.0 * delta, 0.0), max(3.0 * delta, 0.0));
    d2 = clamp(d2, min(3.0 * delta, 0.0), max(3.0 * delta, 0.0));
  }
  return f[1] + t * (d1 + t * (3.0 * delta - 2.0 * d1 - d2 + t * (d1 + d2 - 2.0 * delta)));
}

vec4 bicubic(sampler2D grid, vec2 point, int kind) {
  vec2 t = fract(point - 0.5);
  ivec2 last = textureSize(grid, 0) - kHalo - 1;
  mat4 rows;
  for (int j = 0; j < 4; ++j) {
    ivec2 cell = min(ivec2(floor(point - 0.5)) + ivec2(-1, j - 1), last);
    mat4 row = mat4(at(grid, cell), at(grid, cell + kRight), at(grid, cell + 2 * kRight), at(grid, min(cell + 3 * kRight, last)));
    rows[j] = hermite(row, t.x, kind);
  }
  return hermite(rows, t.y, kind);
}

vec2 tryStep(vec2 point, vec2 move) {
  vec2 next = confine(point + move, detail);
  return isSolid(ivec2(floor(next)), detail) ? point : next;
}

// Goes along a displacement in the grid being written, sliding along any solid cell in the way.
vec2 walk(vec2 point, vec2 displacement) {
  float steps = ceil(max(abs(displacement.x), abs(displacement.y)) / (0.4 * float(detail)));
  for (int taken = 0; taken < int(min(steps, 64.0)); ++taken) {
    vec2 move = displacement / steps;
    vec2 both = tryStep(tryStep(point, vec2(move.x, 0.0)), vec2(0.0, move.y));
    point = both.x == point.x ? tryStep(both, vec2(move.x, 0.0)) : both;
  }
  return point;
}
