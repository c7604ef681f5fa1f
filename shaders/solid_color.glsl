// Draws solids over the field. See `Picture::solids` for what the texture holds.
uniform sampler2D solids;
uniform bool hasSolids;

vec2 solidAt(ivec2 cell) { return texelFetch(solids, clamp(cell, ivec2(0), textureSize(solids, 0) - 1), 0).rg; }

vec3 unpacked(float rgb) { return vec3((ivec3(int(rgb)) >> ivec3(16, 8, 0)) & 255) / 255.0; }

// In cells, to the nearest smooth outline; and the direction away from it.
float outlineDistance(vec2 position, out vec2 outward) {
  ivec2 first = ivec2(floor(position - 0.5));
  vec2 t = fract(position - 0.5);
  vec4 d = vec4(solidAt(first).r, solidAt(first + ivec2(1, 0)).r, solidAt(first + ivec2(0, 1)).r, solidAt(first + 1).r);
  outward = vec2(mix(d.y - d.x, d.w - d.z, t.y), mix(d.z - d.x, d.w - d.y, t.x));
  return mix(mix(d.x, d.y, t.x), mix(d.z, d.w, t.x), t.y);
}

// A rim a few pixels wide catches the light from the upper left.
vec3 withRim(vec3 body, float pixelsInside, vec2 outward) {
  return body * (0.86 + (1.0 - smoothstep(1.0, 3.5, pixelsInside)) * (0.18 + 0.26 * dot(outward, vec2(-0.6, 0.8))));
}

vec3 withSolids(vec3 color, vec2 place, float pixelsHigh) {
  vec2 cells = vec2(textureSize(solids, 0));
  vec2 position = place * cells;
  float cellSize = pixelsHigh / cells.y;
  ivec2 cell = ivec2(position);
  float paint = solidAt(cell).g;
  if (paint < 0.0) {
    vec2 toward = sign(fract(position) - 0.5);
    vec2 depth = (0.5 - abs(fract(position) - 0.5)) * cellSize;
    if (solidAt(cell + ivec2(toward.x, 0)).g < 0.0) depth.x = 1e3;
    if (solidAt(cell + ivec2(0, toward.y)).g < 0.0) depth.y = 1e3;
    return withRim(unpacked(-1.0 - paint), min(depth.x, depth.y), depth.x < depth.y ? vec2(toward.x, 0.0) : vec2(0.0, toward.y));
  }
  vec2 outward;
  float pixelsInside = -outlineDistance(position, outward) * cellSize;
  return mix(color, withRim(unpacked(paint), pixelsInside, outward), clamp(pixelsInside + 0.5, 0.0, 1.0));
}
