// Copies a grid out of its halo, to be drawn or read. It is a plain pass, not a slab operation.
uniform sampler2D source;
uniform int halo;
// Takes every `spacing`-th cell.
uniform int spacing;
// The result is the whole texel, the length of its first two channels, or `pick` dotted with it.
uniform bool takesAll;
uniform bool takesLength;
uniform vec4 pick;

out vec4 result;

void main() {
  vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy) * spacing + spacing / 2 + halo, 0);
  float value = takesLength ? length(texel.xy) : dot(texel, pick);
  // The square is there to be summed, for the colour bar's range.
  result = takesAll ? texel : vec4(value, value * value, 0.0, 0.0);
}
