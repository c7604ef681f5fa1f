// From a sample of the viewed field to a colour.
uniform sampler2D field;
uniform sampler2D colormap;
uniform vec2 range;
uniform float gamma;
uniform bool colored;

const vec3 kClearAir = vec3(0.016, 0.02, 0.04);

// How far a sample is along the colour bar.
float level(vec4 value) { return ((colored ? value.a : value.r) - range.x) / (range.y - range.x); }

vec3 colorOf(vec4 value) {
  // Coloured smoke can be denser than white, so it saturates as film does.
  if (colored) return mix(kClearAir, vec3(1.0), 1.0 - exp(-1.8 * max(value.rgb, 0.0) / range.y));
  float entries = float(textureSize(colormap, 0).x);
  float along = pow(clamp(level(value), 1e-20, 1.0), gamma);
  return textureLod(colormap, vec2((along * (entries - 1.0) + 0.5) / entries, 0.5), 0.0).rgb;
}
