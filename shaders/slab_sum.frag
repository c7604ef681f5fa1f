// Each texel gets the sum of a square block of the source.
uniform sampler2D source;
uniform int halo;
uniform int block;

out vec4 result;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * block + halo;
  ivec2 end = min(first + block, textureSize(source, 0) - halo);
  result = vec4(0.0);
  for (int j = first.y; j < end.y; ++j) {
    for (int i = first.x; i < end.x; ++i) result += texelFetch(source, ivec2(i, j), 0);
  }
}
