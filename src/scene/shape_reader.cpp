#include "scene/shape_reader.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <ranges>
#include <utility>

#include "scene/mesh_reader.hpp"

namespace eddy {
namespace {

constexpr std::size_t kMaxCorners = 1000;

std::vector<Vec2> readCorners(const Entry& entry, const Constants& constants) {
  std::vector<Vec2> corners;
  for (const Entry& point : entry.elements(kMaxCorners)) {
    const std::vector<Entry> pair = point.elements(2);
    if (pair.size() != 2) point.reject("a point must be [x, y].");
    corners.push_back({static_cast<float>(pair[0].number(constants)), static_cast<float>(pair[1].number(constants))});
  }
  if (corners.size() < 3) entry.reject("a polygon needs at least three points.");
  return corners;
}

std::vector<LineSegment> ringOf(std::span<const Vec2> corners) {
  std::vector<LineSegment> edges;
  for (Vec2 start = corners.back(); const Vec2 end : corners) edges.push_back({std::exchange(start, end), end});
  return edges;
}

bool surrounds(std::span<const LineSegment> ring, Vec2 point) {
  const auto isCrossed = [&](const LineSegment& edge) {
    const auto [start, end] = edge;
    return (point.y >= start.y) != (point.y >= end.y) &&
           point.x < std::lerp(start.x, end.x, (point.y - start.y) / (end.y - start.y));
  };
  return std::ranges::count_if(ring, isCrossed) % 2 == 1;
}

// A ring within an odd number of others is a hole, and is made to run the other way.
std::vector<LineSegment> readPolygon(const Entry& entry, const Constants& constants) {
  std::vector<std::vector<LineSegment>> rings{ringOf(readCorners(entry["points"], constants))};
  std::size_t corners = rings.front().size();
  for (const Entry& outline : entry["outlines"].elements(kMaxCorners)) {
    corners += rings.emplace_back(ringOf(readCorners(outline, constants))).size();
    if (corners > kMaxCorners) outline.reject(std::format("a polygon can have {} corners in all.", kMaxCorners));
  }
  const auto hasInsideOnLeft = [&](const std::vector<LineSegment>& ring) {
    const auto holdsIt = [&](const auto& other) { return &other != &ring && surrounds(other, ring.front().to); };
    return (twiceAreaOf(ring) > 0) == (std::ranges::count_if(rings, holdsIt) % 2 == 0);
  };
  std::vector<LineSegment> edges;
  for (const std::vector<LineSegment>& ring : rings) {
    if (hasInsideOnLeft(ring) == hasInsideOnLeft(rings.front())) {
      edges.insert(edges.end(), ring.begin(), ring.end());
    } else {
      for (const auto& [start, end] : std::views::reverse(ring)) edges.push_back({end, start});
    }
  }
  return edges;
}

// A NACA four-digit section with a closed trailing edge (Jacobs, Ward and Pinkerton 1933). It faces left, with its
// quarter chord at the origin.
std::vector<Vec2> airfoilCorners(const Entry& digits, double chord) {
  std::string code = digits.isGiven() ? digits.asTyped() : "";
  if (!digits.isText() && !code.empty() && code.size() < 4) code.insert(0, 4 - code.size(), '0');
  if (code.size() != 4 || code.find_first_not_of("0123456789") != std::string::npos) {
    digits.reject(R"(it must be four digits, such as "2412".)");
  }
  const double camber = (code[0] - '0') / 100.0;
  const double crest = (code[1] - '0') / 10.0;
  const double thickness = std::stoi(code.substr(2)) / 100.0;
  constexpr int kCorners = 64;
  std::vector<Vec2> corners;
  for (int k = 0; k < kCorners; ++k) {
    const double x = (1 + std::cos(2 * std::numbers::pi * k / kCorners)) / 2;
    const double half =
        5 * thickness * (0.2969 * std::sqrt(x) + x * (-0.1260 + x * (-0.3516 + x * (0.2843 - x * 0.1036))));
    const double span = x < crest ? crest : 1 - crest;
    const double meanLine = camber * (1 - std::pow((x - crest) / span, 2));
    const double tilt = std::atan(2 * camber * (crest - x) / (span * span));
    const double offset = 2 * k < kCorners ? half : -half;
    corners.push_back({static_cast<float>(chord * (x - 0.25 - offset * std::sin(tilt))),
                       static_cast<float>(chord * (meanLine + offset * std::cos(tilt)))});
  }
  return corners;
}

// Its own points are in chords, from the leading edge.
std::vector<Vec2> readSection(const Entry& entry, const Constants& constants, double chord) {
  if (!entry["points"].isGiven()) return airfoilCorners(entry["naca"], chord);
  if (entry["naca"].isGiven()) entry["naca"].reject("this airfoil has points of its own. Give one or the other.");
  std::vector<Vec2> corners = readCorners(entry["points"], constants);
  for (Vec2& corner : corners) corner = static_cast<float>(chord) * (corner - Vec2{0.25F, 0});
  return corners;
}

Vec3 readDirection(const Entry& entry, const Constants& constants) {
  if (entry.isText()) return along<3>(static_cast<int>(entry.choice({"x", "y", "z"})), 1.0F);
  const std::vector<Entry> parts = entry.elements(3);
  const Vec3 direction =
      perAxis<3>([&](int axis) { return parts.size() == 3 ? static_cast<float>(parts[axis].number(constants)) : 0; });
  if (!std::isnormal(length(direction))) entry.reject(R"(it must be "x", "y", "z" or a direction such as [1, 1, 0].)");
  return (1 / length(direction)) * direction;
}

}  // namespace

const ShapeSpec& readShapeSpec(const Entry& item, int dimensions) {
  Names names;
  for (const ShapeSpec& shape : shapeSpecs(3)) names.push_back(shape.name);
  const auto found = std::ranges::find(shapeSpecs(dimensions), names[item["shape"].choice(names)], &ShapeSpec::name);
  if (found == shapeSpecs(dimensions).end())
    item["shape"].reject("only a scene whose domain has a depth has that shape.");
  return *found;
}

ShapeFormulas readShape(const Entry& entry, const Constants& constants, const ShapeSpec& spec) {
  const auto readLength = [&](const char* key, Varies varies = Varies::inTime) {
    Formula length = entry[key].formula(constants, varies);
    if (!length.variesInTime() && length.at(0, 0, 0) < 0) entry[key].reject("it cannot be negative.");
    return length;
  };
  ShapeFormulas shape{spec.kind};
  switch (shape.kind) {
    case ShapeKind::everywhere: return shape;
    case ShapeKind::capsule: shape.width = readLength("length"); [[fallthrough]];
    case ShapeKind::sphere:
    case ShapeKind::disc: shape.radius = spec.isThin() ? Formula() : readLength("radius"); break;
    case ShapeKind::box:
      shape.width = readLength("width");
      shape.height = readLength("height");
      break;
    case ShapeKind::mesh: {
      const auto [mesh, size] = readMesh(entry);
      shape.mesh = mesh;
      // A file does not say what its units are.
      if (const double cells = size / constants.at("dx");
          !entry["size"].isGiven() &&
          (cells < 1 || size > 4 * std::max({constants.at("width"), constants.at("height"), constants.depth})))
        entry["size"].reject(std::format("the mesh is {:.3g} long in its file, which is too {} for this domain.", size,
                                         cells < 1 ? "small" : "large"));
      shape.width = entry["size"].isGiven() ? readLength("size") : Formula(size);
      break;
    }
    case ShapeKind::polygon: shape.edges = readPolygon(entry, constants); break;
    case ShapeKind::airfoil:
      shape.edges = ringOf(readSection(entry, constants, readLength("chord", Varies::never).at(0, 0, 0)));
  }
  const auto origin = shape.kind == ShapeKind::polygon ? std::optional(0.0) : std::nullopt;
  shape.x = entry["x"].formula(constants, Varies::inTime, origin);
  shape.y = entry["y"].formula(constants, Varies::inTime, origin);
  shape.angle = entry["angle"].formula(constants, Varies::inTime, 0);
  if (constants.depth == 0) return shape;
  shape.z = entry["z"].formula(constants, Varies::inTime, constants.depth / 2);
  if (std::ranges::count(spec.keys, "depth") == 0) shape.depth = Formula(0);
  if (entry["depth"].isGiven()) shape.depth = readLength("depth");
  shape.angleX = entry["angle_x"].formula(constants, Varies::inTime, 0);
  shape.angleY = entry["angle_y"].formula(constants, Varies::inTime, 0);
  if (entry["axis"].isGiven()) shape.axis = readDirection(entry["axis"], constants);
  return shape;
}

}  // namespace eddy
