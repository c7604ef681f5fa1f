// What a ray through the box can end on, whatever fills it: a solid, a vortex, the slice, or what lies behind.

// Around all that it can meet on the way.
uniform vec3 low;
uniform vec3 high;
uniform sampler3D tint;
uniform bool hasTint;
uniform sampler2D slice;
uniform sampler2D colormap;
// From a voxel's density and speed to a place on the colour bar. At zero, that thing keeps a colour of its own.
uniform float smokeScale;
uniform float speedScale;
uniform bool isFine;

in vec2 uv;
out vec4 pixel;

vec3 along(sampler2D colors, float fraction) { return textureLod(colors, vec2(clamp(fraction, 0.003, 0.997), 0.5), 0.0).rgb; }

// Interleaved gradient noise (Jimenez 2014), which turns bands into a fine grain.
float grain() { return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))); }

// Above zero within a surface.
float insideOf(sampler3D voxels, vec3 point, bool isRounded) {
  float rough = read(voxels, point).a - 0.5;
  return isRounded && rough > -0.15 ? readSmoothly(voxels, point).a - 0.5 : rough;
}

// Halves the last step until it ends on the surface, and gives the gradient there, which points inwards.
vec3 findSurface(sampler3D voxels, bool isRounded, vec3 origin, vec3 direction, float before, inout float reach) {
  // A ray may enter the box within it.
  if (insideOf(voxels, origin + before * direction, isRounded) > 0.0) reach = before;
  for (int halving = 0; halving < 5; ++halving) {
    float middle = (before + reach) / 2.0;
    if (insideOf(voxels, origin + middle * direction, isRounded) > 0.0) reach = middle;
    else before = middle;
  }
  vec3 point = origin + reach * direction, slope = vec3(0.0);
  for (int corner = 0; corner < 4; ++corner) {
    vec3 way = 2.0 * vec3(corner & 1, corner >> 1, (corner ^ corner >> 1) & 1) - 1.0;
    vec3 probe = point + 0.4 * way;
    slope += way * (isFine ? readSmoothly(voxels, probe) : read(voxels, probe)).a;
  }
  // Where a side of the box cuts it, its face is that side.
  vec3 toSides = min(point, cells - point), side = step(toSides, vec3(0.02)) * sign(cells - 2.0 * point);
  return dot(side, side) > 0.0 ? side : slope / 1.6 + 1e-6 * direction;
}

// Its colour, and how much of the pixel it covers. A ray that has just missed takes some, which smooths the outline.
vec4 surfaceAt(bool isSolid, vec3 origin, vec3 direction, float before, float reach, float depth, float blur) {
  vec3 gradient;
  if (isSolid) gradient = findSurface(solids, false, origin, direction, before, reach);
  else gradient = findSurface(vortices, isFine, origin, direction, before, reach);
  vec3 point = origin + reach * direction, normal = -normalize(gradient);
  float covered = clamp(1.0 + depth / max(length(gradient) * 1.2 * blur * reach, 1e-20), 0.0, 1.0);
  vec3 color = vec3(0.72, 0.78, 0.86);
  if (isSolid) color = read(solids, point).rgb;
  else if (speedScale > 0.0) color = along(colormap, speedScale * read(vortices, point).r);
  return vec4(shade(linear(color), point, normal, direction, read(air, point + 1.6 * normal + 0.8 * sun).rg), covered);
}

// Of a point on the box's surface: how much of a pixel an edge covers there.
float edgeAt(vec3 point, float blur) {
  vec3 gap = abs(min(point, cells - point));
  float second = max(min(gap.x, gap.y), min(max(gap.x, gap.y), gap.z));
  return 1.0 - smoothstep(0.0, 1.3 * blur, second);
}

vec3 behindAll(vec3 direction, vec2 box, float blur) {
  float toFloor = eye.y > 0.0 && direction.y < -1e-4 ? -eye.y / direction.y : 0.0;
  vec3 color = toFloor > 0.0 ? floorAt(eye + toFloor * direction, direction, blur * toFloor) : backdropAt(direction);
  return color + (box.x < box.y ? 0.022 * daylight() * kSkylight / kSkylight.b * edgeAt(eye + box.y * direction, blur * box.y) : vec3(0.0));
}

// The slice keeps the very colours of its legend.
vec3 sliceLight(vec3 direction, float blur) {
  vec3 place = (eye + toSlice(direction) * direction) / cells;
  vec2 onSlice = sliceAxis == 0 ? place.zy : (sliceAxis == 1 ? place.xz : place.xy);
  vec3 shown = textureLod(slice, onSlice, 0.0).rgb;
  vec2 margins = min(onSlice, 1.0 - onSlice) * (sliceAxis == 0 ? cells.zy : (sliceAxis == 1 ? cells.xz : cells.xy));
  shown = mix(vec3(0.42, 0.5, 0.64), shown, smoothstep(0.0, 2.0 * blur * toSlice(direction), min(margins.x, margins.y)));
  return lightFor(shown);
}

// With the near edges of the box.
vec4 finished(vec3 color, vec3 direction, vec2 box, float blur) {
  if (box.x < box.y && box.x > 0.0) color += 0.07 * sqrt(daylight()) * edgeAt(eye + box.x * direction, blur * box.x);
  return vec4(color + (grain() - 0.5) / 255.0, 1.0);
}
