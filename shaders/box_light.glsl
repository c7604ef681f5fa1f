// How things in the box are lit. Colours are linear.
uniform vec3 sun;
// The middle of the flames, and then how much light they give.
uniform vec4 fire;

const vec3 kSunlight = vec3(2.5, 2.2, 1.85);
const vec3 kSkylight = vec3(0.2, 0.3, 0.52);
const vec3 kFirelight = vec3(1.0, 0.33, 0.07);

vec3 linear(vec3 color) { return pow(max(color, 1e-6), vec3(2.2)); }
vec3 display(vec3 light) { return pow(max(1.0 - exp(-1.25 * light), 1e-6), vec3(1.0 / 2.2)); }
// The light that is displayed as this colour.
vec3 lightFor(vec3 color) { return -log(1.0 - 0.985 * linear(color)) / 1.25; }

// A fire is seen by night.
float daylight() { return fire.w > 0.0 ? 0.16 : 1.0; }

vec3 firelightAt(vec3 point, vec3 normal) {
  vec3 towards = fire.xyz - point;
  float squared = dot(towards, towards) + 0.01 * cells.y * cells.y;
  float strength = min(400.0 * fire.w / cells.y, 0.25 * cells.y * cells.y);
  return kFirelight * strength / squared * max(0.25 + 0.75 * dot(normal, towards) / sqrt(squared), 0.0);
}

// Near the middle of the view it is a little lighter, as a studio's wall is.
vec3 backdropAt(vec3 direction) {
  float nearness = pow(max(dot(direction, forward), 1e-6), 14.0);
  return mix(vec3(0.0012, 0.0016, 0.0036), vec3(0.006, 0.0095, 0.021), nearness) * sqrt(daylight());
}

// `seen` is the fractions of the sun and of the sky that reach it.
vec3 shade(vec3 albedo, vec3 point, vec3 normal, vec3 direction, vec2 seen) {
  vec3 toSun = normalize(sun);
  float facing = max(-dot(normal, direction), 0.0);
  vec3 light = 0.62 * kSunlight * seen.x * max(dot(normal, toSun), 0.0) +
               kSkylight * (0.35 + 0.65 * seen.y) * (0.75 + 0.45 * normal.y) + 0.3 * facing;
  float gleam = pow(max(dot(normal, normalize(toSun - direction)), 1e-6), 50.0);
  vec3 sheen = 0.3 * kSunlight * seen.x * gleam + 0.35 * kSkylight * pow(1.0 - min(facing, 0.999), 4.0);
  return daylight() * (albedo * light + sheen) + albedo * firelightAt(point, normal);
}

// A pool of light, with the box's shadow on it and faint lines under the box.
vec3 floorAt(vec3 point, vec3 direction, float blur) {
  vec2 span = spanIn(vec3(0.0), cells, point, sun);
  vec3 entry = point + span.x * sun;
  // Smoke that touches a side would throw a shadow with that side's straight edge.
  float sunlit = mix(1.0, readSmoothly(air, entry).r, clamp((span.y - span.x) / 2.0, 0.0, 1.0));
  vec2 beyond = abs(point.xz - cells.xz / 2.0) - cells.xz / 2.0;
  float outside = length(max(beyond, 0.0)) / cells.y;
  float skylit = mix(read(air, point).g, 1.0, smoothstep(0.0, 0.08, outside));
  vec2 toLine = abs(fract(point.xz * 8.0 / cells.y + 0.5) - 0.5) * cells.y / 8.0;
  float line = outside > 0.0 ? 0.0 : 1.0 - smoothstep(0.0, 1.5 * blur, min(toLine.x, toLine.y));
  vec3 light = daylight() * (0.7 * kSunlight * sunlit + 1.2 * kSkylight * skylit) + 5.0 * firelightAt(point, vec3(0, 1, 0));
  vec3 color = vec3(0.016, 0.021, 0.034) * (1.0 + 0.22 * line) * light;
  return mix(backdropAt(direction), color, exp(-3.2 * outside * outside) * smoothstep(0.0, 0.1, -direction.y));
}
