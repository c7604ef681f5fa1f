// See `Picture::solids` for what the texture holds.
uniform sampler2D solids;

vec2 solidAt(ivec2 cell) { return texelFetch(solids, clamp(cell, ivec2(0), textureSize(solids, 0) - 1), 0).rg; }

// In cells, to the nearest smooth outline; and the direction away from it.
float outlineDistance(vec2 position, out vec2 outward) {
  ivec2 first = ivec2(floor(position - 0.5));
  vec2 t = fract(position - 0.5);
  vec4 d = vec4(solidAt(first).r, solidAt(first + ivec2(1, 0)).r, solidAt(first + ivec2(0, 1)).r, solidAt(first + 1).r);
  outward = vec2(mix(d.y - d.x, d.w - d.z, t.y), mix(d.z - d.x, d.w - d.y, t.x));
  return mix(mix(d.x, d.y, t.x), mix(d.z, d.w, t.x), t.y);
}
