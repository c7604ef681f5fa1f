// The light that the brightest smoke gives off, on a coarse grid.
in vec2 uv;
out vec4 pixel;

void main() {
  vec2 cells = vec2(textureSize(field, 0));
  vec2 quarter = 0.25 * fwidth(uv);
  vec3 light = vec3(0.0);
  for (int corner = 0; corner < 4; ++corner) {
    vec2 place = uv + quarter * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    vec3 color = colorOf(texelFetch(field, ivec2(place * cells), 0));
    light += color * smoothstep(0.25, 1.0, max(color.r, max(color.g, color.b)));
  }
  pixel = vec4(light / 4.0, 1.0);
}
