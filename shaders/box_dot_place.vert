// A tracer or a speck of a streakline. It is dimmed by the smoke before it, and hidden by anything else.
layout(location = 0) in vec4 speck;
uniform vec2 pixels;

out vec2 local;
out vec4 color;

void main() {
  vec3 away = speck.xyz - eye, direction = normalize(away);
  float reach = length(away), clear = toSlice(direction) < reach ? 0.0 : 1.0;
  for (float gone = spanIn(vec3(0.0), cells, eye, direction).x + 0.5; gone < reach - 0.5 && clear > 0.01; gone += 1.5) {
    vec3 point = eye + gone * direction;
    float root = read(air, point).a;
    bool isHidden = (hasSolids && read(solids, point).a > 0.5) || (hasVortices && read(vortices, point).a > 0.5);
    clear *= isHidden ? 0.0 : exp(-1.5 * extinction * root * root);
  }
  vec3 seen = away * mat3(right, up, forward);
  float wanted = (speck.w < -2.5 ? 0.0016 : 0.0024) * pixels.y, radius = max(wanted, 1.0);
  local = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  color = clear * wanted / radius * vec4(vec3(1.0, 0.93, 0.78) * (0.55 + 0.45 * read(air, speck.xyz).r), 1.0);
  gl_Position = vec4(seen.xy / lens + 2.0 * seen.z * radius * local / pixels, 0.0, seen.z);
}
