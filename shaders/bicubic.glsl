// Smooth values from a float texture. It filters by hand, since many phones cannot filter floats.
uniform vec2 periodic;
// The part of the domain in view, as fractions of it: the corner, then the size.
uniform vec4 window;

// As a fraction of the domain, for a point of the viewport.
vec2 placeAt(vec2 uv) {
  vec2 place = window.xy + uv * window.zw;
  return place - periodic * floor(place);
}

vec4 cellAt(sampler2D grid, ivec2 cell) {
  ivec2 cells = textureSize(grid, 0);
  ivec2 wrapped = cell + ivec2(periodic) * cells * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, cells)));
  return texelFetch(grid, clamp(wrapped, ivec2(0), cells - 1), 0);
}

// The cubics of Mitchell and Netravali. At a blur of 1/3 they lie between blur and ringing; at 1 they are the B-spline.
vec4 cubicWeights(float t, float blur) {
  vec4 catmullRom = (vec4(0, 2, 0, 0) + t * (vec4(-1, 0, 1, 0) + t * (vec4(2, -5, 4, -1) + t * vec4(-1, 3, -3, 1)))) / 2.0;
  vec4 bSpline = (vec4(1, 4, 1, 0) + t * (vec4(-3, 0, 3, 0) + t * (vec4(3, -6, 3, 0) + t * vec4(-1, 3, -3, 1)))) / 6.0;
  return mix(catmullRom, bSpline, blur);
}
vec4 slopeWeights(float t) { return (vec4(-1, 0, 1, 0) + t * (vec4(2, -4, 2, 0) + t * vec4(-1, 3, -3, 1))) / 2.0; }

// Also gives the B-spline's slopes, per cell.
vec4 smoothAt(sampler2D grid, vec2 position, float blur, out vec4 slopeX, out vec4 slopeY) {
  vec2 t = fract(position - 0.5);
  ivec2 first = ivec2(floor(position - 0.5)) - 1;
  vec4 across = cubicWeights(t.x, blur), up = cubicWeights(t.y, blur);
  vec4 acrossSlope = slopeWeights(t.x), upSlope = slopeWeights(t.y);
  vec4 value = vec4(0.0);
  slopeX = slopeY = vec4(0.0);
  for (int j = 0; j < 4; ++j) {
    ivec2 at = first + ivec2(0, j);
    mat4 row = mat4(cellAt(grid, at), cellAt(grid, at + ivec2(1, 0)), cellAt(grid, at + ivec2(2, 0)), cellAt(grid, at + ivec2(3, 0)));
    vec4 blended = row * across;
    value += up[j] * blended;
    slopeX += up[j] * (row * acrossSlope);
    slopeY += upSlope[j] * blended;
  }
  return value;
}

// Grid lines appear once cells are large enough to count.
vec3 withGridLines(vec3 color, vec2 position, float cellSize) {
  vec2 toEdge = min(fract(position), 1.0 - fract(position)) * cellSize;
  return mix(color, vec3(0.5), 0.3 * clamp(1.0 - min(toEdge.x, toEdge.y), 0.0, 1.0) * smoothstep(6.0, 20.0, cellSize));
}

// Half a level of noise hides the bands in a dark gradient.
float dither() { return (fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5) / 255.0; }
