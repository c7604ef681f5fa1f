in vec2 local;
in vec4 color;
out vec4 pixel;

void main() { pixel = color * (1.0 - smoothstep(0.4, 1.0, length(local))); }
