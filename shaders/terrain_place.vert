// One instance is one strip of triangles. The outermost vertices are pulled out to the horizon.
out vec3 point;

void main() {
  ivec2 cells = textureSize(ground, 0);
  ivec2 cell = ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) - 1;
  ivec2 inside = clamp(cell, ivec2(0), cells - 1);
  point = vec3((vec2(inside) + 0.5) / vec2(cells) + 40.0 * vec2(cell - inside), cell == inside ? texelFetch(ground, inside, 0).r : 0.0);
  gl_Position = toScreen(toView(point));
}
