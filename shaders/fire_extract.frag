// Only lava and flames are both this bright and this red.
uniform sampler2D scene;

in vec2 uv;
out vec4 pixel;

void main() {
  vec3 light = vec3(0.0);
  for (int k = 0; k < 9; ++k) {
    vec3 color = textureLod(scene, uv + fwidth(uv) * vec2(k % 3 - 1, k / 3 - 1) / 3.0, 0.0).rgb;
    light += color * vec3(1.0, 0.55, 0.3) * smoothstep(0.72, 0.95, color.r) * smoothstep(0.1, 0.3, color.r - color.b);
  }
  pixel = vec4(light / 9.0, 1.0);
}
