// Packed as a link's patch is, a mesh is a JSON list: its longest side; x, y and z for each vertex, in whole steps from
// its lowest corner; and three vertices for each triangle. Each number is less the one three places before it.
#include "scene/mesh_reader.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/geometry.hpp"
#include "scene/packing.hpp"

namespace eddy {
namespace {

constexpr int kStepsInMesh = 65535;
// Over that of the box around it. More would cross each line of samples more often than the line has samples.
constexpr double kMostArea = 50;

Bounds<3> boundsOf(std::span<const float> coordinates) {
  Bounds<3> bounds{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (int k = 0; k < std::ssize(coordinates); ++k) {
    bounds.low[k % 3] = std::min(bounds.low[k % 3], coordinates[k]);
    bounds.high[k % 3] = std::max(bounds.high[k % 3], coordinates[k]);
  }
  return bounds;
}

float longestSideOf(Bounds<3> bounds) {
  return maxOverAxes<3>([&](int axis) { return bounds.high[axis] - bounds.low[axis]; });
}

std::vector<int> differencesOf(std::vector<int> numbers) {
  for (std::size_t k = numbers.size(); k-- > 3;) numbers[k] -= numbers[k - 3];
  return numbers;
}

// Empty if it is no list of triples from 0 to `most`.
std::vector<float> sumsOf(const Json& differences, float most) {
  std::vector<float> numbers;
  if (!differences.is_array() || differences.size() % 3 != 0) return {};
  for (const Json& difference : differences) {
    if (!difference.is_number_integer()) return {};
    numbers.push_back(difference.get<float>() + (numbers.size() < 3 ? 0 : numbers[numbers.size() - 3]));
    if (numbers.back() < 0 || numbers.back() > most) return {};
  }
  return numbers;
}

bool isTangle(const Mesh& mesh) {
  double twiceArea = 0;
  for (const auto& [a, b, c] : mesh.triangles) twiceArea += length(cross(b - a, c - a));
  return twiceArea / 2 > kMostArea * 2 * dot(mesh.size, Vec3{mesh.size.y, mesh.size.z, mesh.size.x});
}

// Null if the text is no mesh.
std::shared_ptr<const Mesh> unpackMesh(const std::string& text, double& longestSide) {
  const auto isShallow = [](int depth, Json::parse_event_t, Json&) { return depth <= 2; };
  const Json parts = Json::parse(unpack(text), isShallow, /*allow_exceptions=*/false);
  if (!parts.is_array() || parts.size() != 3 || !parts[0].is_number()) return nullptr;
  longestSide = parts[0];
  const std::vector<float> vertices = sumsOf(parts[1], kStepsInMesh);
  const std::vector<float> corners = sumsOf(parts[2], static_cast<float>(vertices.size()) / 3 - 1);
  const auto [low, high] = boundsOf(vertices);
  if (corners.empty() || corners.size() > 3 * kMostTriangles || !(longestSideOf({low, high}) > 0)) return nullptr;
  const float scale = 1 / longestSideOf({low, high});
  auto mesh = std::make_shared<Mesh>();
  mesh->size = scale * (high - low);
  mesh->triangles.resize(corners.size() / 3);
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const float* vertex = &vertices[3 * static_cast<std::size_t>(corners[k])];
    mesh->triangles[k / 3][k % 3] = scale * (Vec3{vertex[kX], vertex[kY], vertex[kZ]} - 0.5F * (low + high));
  }
  return mesh;
}

}  // namespace

std::string packMesh(std::span<const float> corners) {
  if (corners.size() / 9 > kMostTriangles)
    throw InputError(std::format("It has {} triangles, and the limit is {}. Simplify it first.", corners.size() / 9,
                                 kMostTriangles));
  if (corners.empty() || corners.size() % 9 != 0) throw InputError("It has no triangles.");
  const Bounds<3> bounds = boundsOf(corners);
  const float longest = longestSideOf(bounds);
  if (!std::ranges::all_of(corners, [](float value) { return std::isfinite(value); }) || !std::isnormal(longest))
    throw InputError("Its corners are not all numbers, or are all in one place.");
  if (foldAxes<3>([&](int axis) { return (bounds.high[axis] - bounds.low[axis]) * kStepsInMesh < longest; },
                  std::logical_or()))
    throw InputError("It is flat, so it encloses nothing. Give it a thickness.");
  std::map<std::array<int, 3>, int> numbers;
  std::vector<int> vertices;
  std::vector<int> triangles;
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const auto [x, y, z] = perAxis<3>([&](int axis) {
      return static_cast<int>(std::lround((corners[first + axis] - bounds.low[axis]) / longest * kStepsInMesh));
    });
    const auto [found, isNew] = numbers.try_emplace({x, y, z}, static_cast<int>(numbers.size()));
    if (isNew) vertices.insert(vertices.end(), {x, y, z});
    triangles.push_back(found->second);
  }
  return pack(Json::array({longest, differencesOf(vertices), differencesOf(triangles)}).dump());
}

std::pair<std::shared_ptr<const Mesh>, double> readMesh(const Entry& item) {
  const Entry packed = item["mesh"];
  if (!packed.isGiven()) {
    item["file"].reject(item["file"].isGiven() ? "the scene does not hold that mesh. Drop the file on the page "
                                                 "together with the scene, or run the scene from its own file."
                                               : "a mesh needs an STL or OBJ file.");
  }
  // Every change of a scene reads it again, and a mesh is slow to unpack and to sample.
  static std::mutex mutex;
  static std::map<std::string, std::pair<std::weak_ptr<const Mesh>, double>> known;
  const std::scoped_lock lock(mutex);
  std::erase_if(known, [](const auto& entry) { return entry.second.first.expired(); });
  auto& [kept, longestSide] = known[packed.text()];
  std::shared_ptr<const Mesh> mesh = kept.lock();
  if (mesh) return {mesh, longestSide};
  try {
    mesh = unpackMesh(packed.text(), longestSide);
  } catch (const InputError&) {
    mesh = nullptr;
  }
  if (!mesh) packed.reject("that is damaged. Take it out, and give the mesh's file again.");
  if (isTangle(*mesh))
    item["shape"].reject("its triangles are a tangle, with more surface than can be sampled. Simplify it first.");
  kept = mesh;
  return {mesh, longestSide};
}

}  // namespace eddy
