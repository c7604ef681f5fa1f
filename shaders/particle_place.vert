// In pixels.
uniform float radius;

layout(location = 0) in vec2 position;
out vec2 local;

void main() {
  local = corner() * (radius + 1.5);
  gl_Position = project(position + local / cellSize);
}
