// An amber dot with a dark rim.
uniform float radius;

in vec2 local;
out vec4 pixel;

void main() {
  float distance = length(local) - radius;
  float body = clamp(0.5 - distance, 0.0, 1.0);
  pixel = vec4(body * vec3(1.0, 0.6, 0.16), max(body, 0.45 * clamp(1.4 - distance, 0.0, 1.0)));
}
