// Gives back whatever dye an unfinished diffusion solve lost.
uniform sampler2D source;
uniform sampler2D totalBefore;
uniform sampler2D totalAfter;

vec4 compute(ivec2 cell) {
  vec4 before = texelFetch(totalBefore, ivec2(0), 0), after = texelFetch(totalAfter, ivec2(0), 0);
  return at(source, cell) * mix(vec4(1.0), before / after, greaterThan(min(before, after), vec4(1e-30)));
}
