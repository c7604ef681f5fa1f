// Draws the viewed field. It filters by hand, since many phones cannot filter float textures.
uniform sampler2D glow;
uniform float bloom;
uniform bool squareCells;
uniform bool shading;
uniform vec2 periodic;
// The part of the domain in view, as fractions of it: the corner, then the size.
uniform vec4 window;

in vec2 uv;
out vec4 pixel;

ivec2 cells;

vec4 cellAt(ivec2 cell) {
  ivec2 wrapped = cell + ivec2(periodic) * cells * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, cells)));
  return texelFetch(field, clamp(wrapped, ivec2(0), cells - 1), 0);
}

// Mitchell and Netravali's cubic (B = C = 1/3), between blur and ringing; and the B-spline's slope, which is smooth.
vec4 cubicWeights(float t) {
  return (vec4(1, 16, 1, 0) + t * (vec4(-9, 0, 9, 0) + t * (vec4(15, -36, 27, -6) + t * vec4(-7, 21, -21, 7)))) / 18.0;
}
vec4 slopeWeights(float t) { return (vec4(-1, 0, 1, 0) + t * (vec4(2, -4, 2, 0) + t * vec4(-1, 3, -3, 1))) / 2.0; }

// Also gives the slope of the field's level, per cell.
vec4 smoothAt(vec2 position, out vec2 slope) {
  vec2 t = fract(position - 0.5);
  ivec2 first = ivec2(floor(position - 0.5)) - 1;
  vec4 across = cubicWeights(t.x), up = cubicWeights(t.y);
  vec4 acrossSlope = slopeWeights(t.x), upSlope = slopeWeights(t.y);
  vec4 value = vec4(0.0), slopeX = vec4(0.0), slopeY = vec4(0.0);
  for (int j = 0; j < 4; ++j) {
    ivec2 at = first + ivec2(0, j);
    mat4 row = mat4(cellAt(at), cellAt(at + ivec2(1, 0)), cellAt(at + ivec2(2, 0)), cellAt(at + ivec2(3, 0)));
    vec4 blended = row * across;
    value += up[j] * blended;
    slopeX += up[j] * (row * acrossSlope);
    slopeY += upSlope[j] * blended;
  }
  slope = vec2(level(slopeX), level(slopeY));
  return value;
}

// Cells under a smooth outline hold nothing, which would draw a dark staircase beside it. They are left out.
vec4 besideOutline(vec2 position, vec4 usual) {
  vec2 outward;
  float nearness = 1.0 - smoothstep(1.0, 2.2, outlineDistance(position, outward));
  if (nearness == 0.0) return usual;
  vec4 sum = vec4(0.0);
  float total = 1e-6;
  for (int k = 0; k < 9; ++k) {
    ivec2 cell = ivec2(position) + ivec2(k % 3, k / 3) - 1;
    float reach = max(1.5 - distance(position, vec2(cell) + 0.5), 0.0);
    float weight = solidAt(cell).r < 0.0 ? 0.0 : reach * reach;
    sum += weight * cellAt(cell);
    total += weight;
  }
  return mix(usual, sum / total, nearness);
}

// Treats the smoke's opacity as height, lit from the upper left.
vec3 lit(vec3 color, float density, vec2 slope) {
  vec2 tilt = slope * exp(-1.2 * max(density, 0.0)) * float(cells.y) * 0.018;
  vec3 normal = normalize(vec3(-tilt, 1.0));
  float diffuse = max(dot(normal, normalize(vec3(-0.45, 0.6, 0.66))), 0.0);
  float gleam = pow(max(dot(normal, normalize(vec3(-0.45, 0.6, 1.1))), 0.0), 24.0);
  return color * (0.42 + 0.88 * diffuse) + 0.22 * gleam * smoothstep(0.02, 0.5, density) * (0.4 + color);
}

void main() {
  cells = textureSize(field, 0);
  vec2 place = window.xy + uv * window.zw;
  vec2 cellsPerPixel = fwidth(place) * vec2(cells);
  place -= periodic * floor(place);
  vec2 position = place * vec2(cells);

  vec3 color;
  if (squareCells) {
    color = colorOf(cellAt(ivec2(position)));
    // Grid lines appear once cells are large enough to count.
    vec2 toEdge = min(fract(position), 1.0 - fract(position)) / cellsPerPixel;
    float line = clamp(1.0 - min(toEdge.x, toEdge.y), 0.0, 1.0) * smoothstep(6.0, 20.0, 1.0 / cellsPerPixel.x);
    color = mix(color, vec3(0.5), 0.3 * line);
  } else {
    vec2 slope;
    vec4 value = smoothAt(position, slope);
    if (hasSolids && textureSize(solids, 0) == cells) value = besideOutline(position, value);
    color = colorOf(value);
    if (shading) color = lit(color, level(value), slope);
  }
  if (hasSolids) color = withSolids(color, place, float(cells.y) / cellsPerPixel.y);
  if (bloom > 0.0) color = 1.0 - (1.0 - min(color, 1.0)) * exp(-1.5 * bloom * textureLod(glow, place, 0.0).rgb);
  // Half a level of noise hides the bands in a dark gradient.
  float dither = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
  pixel = vec4(color + (squareCells ? 0.0 : dither / 255.0), 1.0);
}
