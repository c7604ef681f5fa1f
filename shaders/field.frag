// Draws the viewed field.
uniform sampler2D glow;
uniform float bloom;
uniform bool squareCells;
uniform bool shading;
uniform bool hasSolids;

in vec2 uv;
out vec4 pixel;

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
    sum += weight * cellAt(field, cell);
    total += weight;
  }
  return mix(usual, sum / total, nearness);
}

// Treats the smoke's opacity as height, lit from the upper left.
vec3 lit(vec3 color, float density, vec2 slope) {
  vec2 tilt = slope * exp(-1.2 * max(density, 0.0)) * float(textureSize(field, 0).y) * 0.018;
  vec3 normal = normalize(vec3(-tilt, 1.0));
  float diffuse = max(dot(normal, normalize(vec3(-0.45, 0.6, 0.66))), 0.0);
  float gleam = pow(max(dot(normal, normalize(vec3(-0.45, 0.6, 1.1))), 0.0), 24.0);
  return color * (0.42 + 0.88 * diffuse) + 0.22 * gleam * smoothstep(0.02, 0.5, density) * (0.4 + color);
}

void main() {
  ivec2 cells = textureSize(field, 0);
  float cellSize = 1.0 / (fwidth(uv.y) * window.w * float(cells.y));
  vec2 place = placeAt(uv), position = place * vec2(cells);
  vec3 color;
  if (squareCells) {
    color = withGridLines(colorOf(cellAt(field, ivec2(position))), position, cellSize);
  } else {
    vec4 slopeX, slopeY;
    vec4 value = smoothAt(field, position, 1.0 / 3.0, slopeX, slopeY);
    if (hasSolids && textureSize(solids, 0) == cells) value = besideOutline(position, value);
    color = colorOf(value) + dither();
    if (shading) color = lit(color, level(value), vec2(level(slopeX), level(slopeY)));
  }
  if (bloom > 0.0) color = 1.0 - (1.0 - min(color, 1.0)) * exp(-1.5 * bloom * textureLod(glow, place, 0.0).rgb);
  pixel = vec4(color, 1.0);
}
