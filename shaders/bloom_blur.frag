// A tent filter, for the way down the chain of ever coarser glows and the way back up.
uniform sampler2D source;

in vec2 uv;
out vec4 pixel;

void main() {
  vec2 texel = 1.0 / vec2(textureSize(source, 0));
  vec3 sum = vec3(0.0);
  for (int j = -1; j <= 1; ++j) {
    for (int i = -1; i <= 1; ++i) {
      sum += float((2 - abs(i)) * (2 - abs(j))) * textureLod(source, uv + texel * vec2(i, j), 0.0).rgb;
    }
  }
  // On the way up, the alpha is the share that this wider glow takes of the narrower one.
  pixel = vec4(sum / 16.0, 0.7);
}
