in vec2 uv;
out vec4 pixel;

void main() {
  vec3 direction = normalize(mat3(right, up, forward) * vec3((2.0 * uv - 1.0) * lens, 1.0));
  // Thin streaks of high cloud, seen ever more edge on towards the horizon.
  vec2 overhead = direction.xy / (max(direction.z, 0.0) + 0.1) * vec2(0.5, 1.5);
  float cloud = 0.55 * noise(overhead).x + 0.3 * noise(2.3 * overhead).x + 0.15 * noise(5.1 * overhead).x;
  float veil = smoothstep(0.5, 0.85, cloud) * smoothstep(0.0, 0.08, direction.z) * exp(-4.0 * direction.z);
  pixel = vec4(display(skyColor(direction) + veil * vec3(0.17, 0.06, 0.05)) + dither(), 1.0);
}
