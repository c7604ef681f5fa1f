// Sources, forces and decay are all of one form: q = fade (1 - weight) q + addition, the last two within a window.
uniform sampler2D source;
uniform float fade;
uniform sampler2D weights;
uniform sampler2D additions;
// Its first column and row, then its width and height.
uniform vec4 window;
// One for each channel that the weight applies to.
uniform vec4 channels;

vec4 compute(ivec2 cell) {
  vec4 value = fade * at(source, cell);
  ivec2 local = cell - ivec2(window.xy);
  if (any(lessThan(local, ivec2(0))) || any(greaterThanEqual(local, ivec2(window.zw)))) return value;
  return (1.0 - channels * texelFetch(weights, local, 0).r) * value + texelFetch(additions, local, 0);
}
