// Lines of equal value: streamlines from the stream function, or contours of the viewed field.
uniform sampler2D levels;
// Lines are drawn where scale * value + shift is a whole number.
uniform float scale;
uniform float shift;
uniform bool isStream;
uniform float pixelRatio;
in vec2 uv;
out vec4 pixel;

// From a distance in pixels. A dark edge keeps a line visible on any colour.
vec4 stroke(float distance, float opacity) {
  float core = clamp(0.5 + 0.55 * pixelRatio - distance, 0.0, 1.0);
  float edge = 0.3 * clamp(0.5 + 1.4 * pixelRatio - distance, 0.0, 1.0);
  return opacity * vec4(vec3(core), max(core, edge));
}

// Lines fade where they crowd too closely to be told apart.
vec4 linesOf(float value, float opacity) {
  float perPixel = length(vec2(dFdx(value), dFdy(value)));
  return stroke(abs(value - round(value)) / max(perPixel, 1e-9), opacity * (1.0 - smoothstep(0.18, 0.4, perPixel * pixelRatio)));
}

void main() {
  vec2 size = vec2(textureSize(levels, 0));
  vec2 place = isStream ? fract(window.xy + uv * window.zw) : placeAt(uv);
  vec4 slopeX, slopeY;
  vec4 found = smoothAt(levels, isStream ? place * (size - 1.0) + 0.5 : place * size, 0.0, slopeX, slopeY);
  // Coloured smoke has its density last; any other texture has 1 there, and only red.
  float value = scale * (found.g + found.b > 0.0 ? found.a : found.r) + shift;
  pixel = linesOf(value, 0.7);
  // An eddy beside a wall may carry a thousandth of the flow between two lines.
  float decades = log(abs(found.r) + 1e-12) / log(10.0);
  if (isStream) pixel = max(pixel, linesOf(decades, decades > -3.5 && decades < -0.5 ? 0.32 : 0.0));
}
