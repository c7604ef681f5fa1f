// One piece of a stroke: the twin of numerics/brush.hpp.
uniform sampler2D source;
uniform vec2 from;
uniform vec2 direction;
uniform float radius;
uniform float lengthInRadii;
uniform vec4 amount;

float profileIntegral(float end) {
  float s = clamp(end, -1.0, 1.0), s2 = s * s;
  return s * (1.0 + s2 * (-1.0 + s2 * (0.6 - s2 / 7.0))) * 35.0 / 32.0;
}

vec4 compute(ivec2 cell) {
  vec2 local = (vec2(cell) + 0.5 - from) / radius;
  float along = dot(local, direction), across = local.y * direction.x - local.x * direction.y;
  float profile = max(1.0 - across * across, 0.0);
  float passed = max(profileIntegral(along) - profileIntegral(along - lengthInRadii), 0.0);
  return at(source, cell) + amount * profile * profile * profile * passed;
}
