// Draws a liquid. See `Picture::liquid` for what the texture holds.
uniform sampler2D liquid;
uniform sampler2D dye;
uniform bool hasDye;
// Only the air, over another field; water; the solver's cell flags; or honey.
const int kAirOnly = -1, kWater = 0, kFlags = 1, kHoney = 2;
uniform int look;

in vec2 uv;
out vec4 pixel;

float hash(vec2 cell) { return fract(43758.5453 * sin(dot(cell, vec2(127.1, 311.7)))); }

// Round specks, one in each square of a grid, that grow until they touch as `amount` nears 1.
float bubbles(vec2 position, float amount) {
  vec2 cell = floor(position);
  vec2 centre = 0.3 + 0.4 * vec2(hash(cell), hash(cell + 19.0));
  float radius = 0.42 * smoothstep(0.0, 0.9, 1.6 * amount - 0.9 * hash(cell + 47.0));
  return (1.0 - smoothstep(0.4 * radius, radius + 0.02, distance(fract(position), centre))) * step(0.02, radius);
}

vec3 backdrop(vec2 place) { return mix(vec3(0.105, 0.145, 0.225), vec3(0.035, 0.05, 0.095), smoothstep(0.0, 1.0, place.y)); }

// `inside` is the distance in from the surface and `depth` the water overhead, both as fractions of the height.
vec3 water(vec2 position, float inside, float depth, vec2 outward, float foam, float speed, vec4 tint) {
  // Red is absorbed first, then green.
  vec3 color = vec3(0.012, 0.13, 0.36) + vec3(0.16, 0.62, 0.6) * exp(-depth * vec3(22.0, 7.5, 4.2));
  color = mix(color, tint.rgb * (0.62 + 0.38 * exp(-4.0 * depth)), tint.a);
  color += vec3(0.03, 0.13, 0.15) * min(speed, 1.5);
  float facing = 0.5 + 0.5 * dot(outward, vec2(-0.35, 0.94));
  color += vec3(0.5, 0.42, 0.3) * (0.25 + facing * facing) * exp(-inside * 260.0);
  // Two sizes, turned against each other so that no lattice shows.
  float specks = max(bubbles(mat2(0.5, 0.3, -0.3, 0.5) * position, foam), bubbles(mat2(0.4, -0.9, 0.9, 0.4) * position, foam));
  float white = 0.8 * smoothstep(0.0, 0.8, foam) + 0.3 * specks;
  return mix(color, vec3(0.92, 0.97, 1.0), min(white, 0.92));
}

// It is shaded as if its edge were rounded: thin parts glow, and a lamp up on the left leaves a line of light.
vec3 honey(float cellsInside, float depth, vec2 outward, vec4 tint) {
  float tilt = 1.0 - smoothstep(0.0, 2.9, cellsInside);
  vec3 normal = normalize(vec3(tilt * outward, sqrt(1.02 - tilt * tilt)));
  vec3 color = vec3(0.6, 0.22, 0.01) + vec3(0.4, 0.46, 0.1) * exp(-depth * vec3(4.0, 7.0, 12.0));
  color = mix(color, tint.rgb * (0.62 + 0.38 * exp(-4.0 * depth)), tint.a);
  color *= 1.0 - 0.38 * pow(tilt, 5.0);
  color += vec3(0.22, 0.16, 0.03) * max(dot(normal.xy, vec2(0.5, -0.85)), 0.0);
  return color + vec3(0.8, 0.76, 0.66) * pow(max(dot(normal, vec3(-0.5, 0.5, 0.707)), 0.0), 22.0);
}

// The dye's own colour, and how much of the liquid's it hides.
vec4 tintAt(vec2 position) {
  if (!hasDye) return vec4(0.0);
  vec4 slopeX, slopeY;
  vec4 mixed = max(smoothAt(dye, position, 0.5, slopeX, slopeY), 0.0);
  return vec4(min(mixed.rgb / max(mixed.a, 1e-4), 1.0), min(mixed.a, 1.0));
}

void main() {
  vec2 cells = vec2(textureSize(liquid, 0));
  float cellSize = 1.0 / (fwidth(uv.y) * window.w * cells.y);
  vec2 place = placeAt(uv), position = place * cells;
  if (look == kFlags) {
    vec3 flag = cellAt(liquid, ivec2(position)).x < 0.0 ? vec3(0.11, 0.3, 0.62) : vec3(0.04, 0.05, 0.08);
    pixel = vec4(withGridLines(flag, position, cellSize), 1.0);
    return;
  }
  vec4 slopeX, slopeY;
  vec4 value = smoothAt(liquid, position, 1.0, slopeX, slopeY);
  vec2 slope = vec2(slopeX.x, slopeY.x);
  float steepness = max(length(slope), 0.05);
  float cellsInside = -value.x / steepness;
  float wet = clamp(cellsInside * cellSize + 0.5, 0.0, 1.0);
  if (look == kAirOnly) {
    pixel = (1.0 - wet) * vec4(backdrop(place) + dither(), 1.0);
    return;
  }
  float inside = max(cellsInside, 0.0), depth = value.z / cells.y;
  if (look == kHoney) {
    pixel = vec4(mix(backdrop(place), honey(max(-value.x, 0.0), depth, slope / steepness, tintAt(position)), wet) + dither(), 1.0);
    return;
  }
  vec3 body = water(position, inside / cells.y, depth, slope / steepness, value.y, value.w, tintAt(position));
  // Spray that is too thin to be liquid shows as mist.
  vec3 air = mix(backdrop(place), vec3(0.7, 0.86, 1.0), 0.6 * min(value.y, 1.0));
  pixel = vec4(mix(air, body, wet) + dither(), 1.0);
}
