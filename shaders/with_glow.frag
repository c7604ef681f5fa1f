uniform sampler2D scene;
uniform sampler2D glow;
uniform float bloom;

in vec2 uv;
out vec4 pixel;

void main() { pixel = vec4(1.0 - (1.0 - textureLod(scene, uv, 0.0).rgb) * exp(-bloom * textureLod(glow, uv, 0.0).rgb), 1.0); }
