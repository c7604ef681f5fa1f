// Follows a ray into a liquid and out again. At each crossing it takes up what the surface reflects, and goes on bent.
// The tank's sides are cuts that bend nothing, so that what is behind them shows where it is.
const int kMostCrossings = 5;
// The extinction over one height of the tank, at the default opacity.
const float kUsualExtinction = 160.0;

// For a height of the tank: the share of each colour that is lost, and of that the share that is scattered.
struct Medium {
  vec3 loss;
  vec3 albedo;
};

Medium mediumAt(vec3 point, vec4 voxel, bool isWet) {
  Medium amber = Medium(vec3(5.0, 17.0, 80.0), vec3(1.2, 0.2, 0.002));
  if (!isWet) return Medium(look == kOil ? amber.loss / 18.0 : vec3(0.0), vec3(0.7, 0.3, 0.02));
  if (look == kLava) return Medium(vec3(40.0), mix(vec3(1.2, 0.03, 0.08), vec3(2.4, 0.9, 0.05), voxel.b));
  Medium own = Medium(vec3(7.5, 2.1, 1.35), vec3(0.006, 0.13, 0.36));
  if (look == kHoney) own = amber;
  vec3 ink = hasTint ? linear(read(tint, point).rgb) : vec3(0.9, 0.01, 0.15);
  // Dye and bubbles each add their own loss.
  float dye = 30.0 * voxel.a, froth = look == kHoney ? 0.0 : 14.0 * voxel.b * voxel.b;
  vec3 loss = own.loss + dye + froth;
  return Medium(loss, (own.loss * own.albedo + 0.7 * dye * ink + froth * vec3(0.5, 0.68, 0.74)) / loss);
}

// In cells, and negative in the liquid. What lies before the slice is cut away.
float levelAt(vec3 point) {
  float level = 3.0 - 6.0 * read(liquid, point).a;
  return sliceAxis < 0 ? level : max(level, (point[sliceAxis] - sliceAt) * sign(eye[sliceAxis] - sliceAt));
}

// A studio: a pale ceiling, two soft lights behind the tank, and the sun.
vec3 skyAt(vec3 direction) {
  float turn = atan(dot(direction, right), dot(direction.xz, forward.xz) + 1e-6);
  float band = smoothstep(0.5, 0.56, direction.y) * (1.0 - smoothstep(0.74, 0.8, direction.y));
  float toSun = dot(direction, normalize(sun));
  return backdropAt(direction) + vec3(0.14, 0.34, 0.72) * smoothstep(-0.02, 0.5, direction.y) +
         vec3(7.0, 8.0, 9.0) * band * (1.0 - smoothstep(0.16, 0.22, abs(abs(turn) - 0.55))) +
         kSunlight * (1.5 * smoothstep(0.8, 0.97, toSun) + 22.0 * smoothstep(0.975, 0.992, toSun));
}

// Pale tiles, which show how the liquid bends the light and where it gathers it.
vec3 tilesAt(vec3 point, float blur) {
  float width = max(cells.x, cells.z) / 12.0;
  vec2 toLine = abs(fract(point.xz / width + 0.5) - 0.5) * width;
  float grout = 1.0 - smoothstep(0.0, 0.03 * width + 1.5 * blur, min(toLine.x, toLine.y));
  vec2 seen = readSmoothly(air, point + vec3(0.0, 0.5, 0.0)).rg;
  return vec3(0.17, 0.19, 0.22) * (1.0 - 0.4 * grout) * (0.62 * kSunlight * seen.x + 1.2 * kSkylight * (0.3 + 0.7 * seen.y));
}

// What a ray finds that meets nothing more in the box.
vec3 beyond(vec3 origin, vec3 direction, float blur) {
  if (direction.y > -1e-3 || origin.y < -0.01) return skyAt(direction);
  vec3 point = origin - origin.y / direction.y * direction;
  bool isInTank = all(lessThan(abs(point.xz - cells.xz / 2.0), cells.xz / 2.0));
  return isInTank ? tilesAt(point, blur) : floorAt(point, direction, blur);
}

float noiseAt(vec3 point) {
  vec3 waves = sin(point.yzx * 1.7 + 2.3 * sin(point.zxy * 1.1 + point * 0.6));
  return (waves.x + waves.y + waves.z) / 3.0;
}

// `isRough` is set where a neighbouring ray could see something quite different.
vec3 trace(vec3 view, float blur, out bool isRough) {
  vec3 direction = view, light = vec3(0.0), clear = vec3(1.0);
  vec2 box = spanIn(vec3(0.0), cells, eye, view);
  float pixelSize = blur * distance(eye, cells / 2.0), index = look == kHoney ? 1.45 : (look == kOil ? 0.93 : 1.33);
  
  bool endsOnSlice = toSlice(view) < kFar;
  isRough = edgeAt(eye + box.x * view, pixelSize) + edgeAt(eye + box.y * view, pixelSize) > 0.0;
  if (box.x >= box.y) return behindAll(view, box, blur);
  vec3 origin = eye + box.x * view;
  bool isWet = !endsOnSlice && levelAt(origin) < 0.0;
  for (int crossings = 0; crossings <= kMostCrossings; ++crossings) {
    float end = endsOnSlice ? toSlice(view) - box.x : spanIn(vec3(0.0), cells, origin, direction).y;
    float reach = 0.0, before = 0.0, lastGap = 0.0, lastNearest = 0.0;
    bool hasCrossed = false;
    for (int steps = 0; steps < 400; ++steps) {
      vec3 point = origin + reach * direction;
      float gap = endsOnSlice || crossings == kMostCrossings ? 3.0 : (isWet ? -1.0 : 1.0) * levelAt(point);
      float toSolid = hasSolids ? -4.0 * insideOf(solids, point, false) : 3.0;
      float toVortex = hasVortices ? -2.0 * insideOf(vortices, point, isFine) : 3.0, nearest = min(gap, min(toSolid, toVortex));
      hasCrossed = gap < 0.0 && steps > 0 && gap < toSolid;
      if (hasCrossed) reach = mix(before, reach, lastGap / max(lastGap - gap, 1e-6));
      vec4 voxel = read(air, origin + (before + reach) / 2.0 * direction);
      Medium medium = mediumAt(point, voxel, isWet);
      vec3 kept = exp(-medium.loss * (reach - before) * extinction / kUsualExtinction);
      light += clear * (1.0 - kept) * medium.albedo * (0.5 * kSunlight * voxel.r + kSkylight * (0.3 + 0.9 * voxel.g) + (look == kWater ? 0.12 : 0.3));
      clear *= kept;
      isRough = isRough || (steps > 1 && nearest > lastNearest && lastNearest < pixelSize && before > 1.0);
      if (hasCrossed) break;
      if (min(toSolid, toVortex) < 0.0) {
        isRough = isRough || lastNearest - nearest < 0.12;
        return light + clear * surfaceAt(toSolid < toVortex, origin, direction, before, reach, 0.0, 1.0 / max(reach, 1e-6) + blur).rgb;
      }
      if (reach >= end) break;
      before = reach;
      lastGap = max(gap, 0.0);
      lastNearest = nearest;
      reach = min(reach + clamp(0.9 * nearest, isFine ? 0.3 : 0.6, 2.5), end);
    }
    origin += reach * direction;
    if (endsOnSlice) return light + clear * sliceLight(view, blur);
    if (!hasCrossed) {
      bool isUnderWay = crossings > 0 || (origin.y < 0.01 && eye.y > 0.0);
      return light + clear * (isUnderWay ? beyond(origin, direction, pixelSize) : behindAll(view, box, blur));
    }

    vec3 outwards = normalize(2.0 * (isFine ? readSmoothly(liquid, origin) : read(liquid, origin)).rgb - 1.0 - 1e-4 * direction);
    vec3 normal = isWet ? -outwards : outwards;
    // A smoothed normal can face away from a ray that grazes the surface.
    normal = normalize(normal - min(-dot(normal, direction) - 0.03, 0.0) * -direction);
    float facing = clamp(-dot(normal, direction), 0.0, 1.0);
    isRough = isRough || facing < 0.25;
    vec4 voxel = read(air, origin + 0.8 * outwards);
    float foam = look == kWater ? read(air, origin - 0.5 * outwards).b : 0.0;
    float white = 0.85 * smoothstep(0.16, 0.8, foam * (1.0 + 0.45 * noiseAt(2.2 * origin)));
    light += clear * white * shade(vec3(0.75, 0.84, 0.9), origin, outwards, direction, 0.3 + 0.7 * voxel.rg);
    clear *= 1.0 - white;
    // Snell's law, and Schlick's for the share that is reflected.
    vec3 mirrored = reflect(direction, normal), bent = refract(direction, normal, isWet ? index : 1.0 / index);
    if (dot(bent, bent) > 0.5) {
      float share = 0.035 + 0.965 * pow(1.0 - 0.999 * (isWet ? clamp(-dot(bent, normal), 0.0, 1.0) : facing), 5.0);
      light += clear * share * (isWet ? 0.6 * mediumAt(origin, voxel, true).albedo : beyond(origin, mirrored, pixelSize) * (0.35 + 0.65 * voxel.g));
      // A lamp above the eye's left shoulder, for the gleam on a rope or a drop.
      if (!isWet) light += clear * 1.6 * smoothstep(0.93, 0.99, dot(mirrored, normalize(0.25 * up - 0.6 * right - forward)));
      clear *= 1.0 - share;
      isWet = !isWet;
    }
    direction = dot(bent, bent) > 0.5 ? bent : mirrored;
    origin = clamp(origin + (isWet ? -0.05 : 0.05) * outwards, vec3(1e-3), cells - 1e-3);
  }
  return light;
}

void main() {
  vec2 onLens = (2.0 * uv - 1.0) * lens;
  float blur = max(fwidth(onLens.y), 1e-6);
  vec3 view = normalize(forward + onLens.x * right + onLens.y * up);
  vec4 sum = vec4(0.0);
  // Outlines get four more rays, on a turned grid.
  vec2 shift = vec2(0.0);
  for (int ray = 0; ray < 5; ++ray) {
    bool isRough;
    sum += vec4(display(trace(normalize(view + blur * (shift.x * right + shift.y * up)), blur, isRough)), 1.0);
    if (ray == 0 && !(isRough && isFine)) break;
    shift = ray == 0 ? vec2(0.375, 0.125) : vec2(-shift.y, shift.x);
  }
  pixel = finished(sum.rgb / sum.a, view, spanIn(vec3(0.0), cells, eye, view), blur);
}
