// Each cell looks back along the flow and takes what it finds. MacCormack's second pass then corrects that.
uniform sampler2D velocity;
uniform sampler2D source;
uniform sampler2D predicted;
uniform bool corrects;
uniform bool needsArrival;
const int kMidpoint = 0, kEuler = 1, kHeun = 2;
uniform int backtrace;
uniform int interpolation;
// In cells of this grid.
uniform float cellsPerSpeed;

vec2 flowAt(vec2 point, bool isNear) {
  return cellsPerSpeed * bilinear(velocity, confine(point / float(detail), 1), 1, isNear).xy;
}

vec4 valueAt(sampler2D grid, vec2 point, bool isNear) {
  return interpolation == 0 || isNear ? bilinear(grid, point, detail, isNear) : bicubic(grid, point, interpolation);
}

// The fraction of a straight step at which the rule looks at the flow again, and its mean of the two.
float lookAhead() { return backtrace == kHeun ? 1.0 : 0.5; }
vec2 meanOf(vec2 start, vec2 later) { return backtrace == kHeun ? 0.5 * (start + later) : later; }

vec2 pathNearSolids(vec2 start, float sense) {
  vec2 flow = sense * flowAt(start, true);
  return walk(start, backtrace == kEuler ? flow : meanOf(flow, sense * flowAt(walk(start, lookAhead() * flow), true)));
}

vec4 compute(ivec2 cell) {
  vec2 position = vec2(cell) + 0.5;
  vec2 here = flowAt(position, false);
  vec2 behind = backtrace == kEuler ? here : meanOf(here, flowAt(position - lookAhead() * here, false));
  vec2 departure = confine(position - behind, detail);
  vec2 arrival = needsArrival ? confine(position + 2.0 * here - behind, detail) : position;
  vec2 reach = max(abs(here), max(abs(departure - position), abs(arrival - position))) / float(detail);
  // A fine cell can be up to half a coarse one nearer to a solid than the centre that its clearance is from.
  float margin = (interpolation == 0 ? 1.6 : 2.6) + (detail > 1 ? 0.5 : 0.0);
  bool isNear = solidAt(cell, detail).y < max(reach.x, reach.y) + margin;
  if (isNear) departure = pathNearSolids(position, -1.0);
  if (!corrects) return valueAt(source, departure, isNear);

  if (isNear) arrival = pathNearSolids(position, 1.0);
  vec4 corrected = at(predicted, cell) - 0.5 * (valueAt(predicted, arrival, isNear) - at(source, cell));
  mat4 around = cornersOf(source, departure);
  vec4 weights = weightsAt(departure, detail, isNear);
  vec4 lowest = around * weights, highest = lowest;
  for (int k = 0; k < 4; ++k) {
    if (isNear && weights[k] == 0.0) continue;
    lowest = min(lowest, around[k]);
    highest = max(highest, around[k]);
  }
  return clamp(corrected, lowest, highest);
}
