#include "numerics/mesh_distance.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/parallel.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {
namespace {

constexpr float kLatticeSamples = 5e5F;
constexpr float kMostSamplesAcross = 384;
// In samples, beyond the mesh on each side.
constexpr int kMargin = 3;

// Triangles are in cells of the lattice from here on.
float squaredDistanceTo(const Triangle& corners, Vec3 point) {
  const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  bool isOver = dot(normal, normal) > 0;
  float toEdges = INFINITY;
  for (int k = 0; k < 3; ++k) {
    const Vec3 edge = corners[(k + 1) % 3] - corners[k];
    const Vec3 from = point - corners[k];
    const Vec3 gap = from - std::clamp(dot(from, edge) / std::max(dot(edge, edge), 1e-20F), 0.0F, 1.0F) * edge;
    toEdges = std::min(toEdges, dot(gap, gap));
    isOver &= dot(cross(edge, from), normal) >= 0;
  }
  const float height = dot(point - corners[0], normal);
  return isOver ? height * height / dot(normal, normal) : toEdges;
}

// Where a triangle crosses a line of samples.
struct Crossing {
  // The line's sample on the low side of the lattice.
  int first;
  int second;
  float along;
  int facing;
};

// The least and the most along one axis of the part of a triangle that is near a plane across another. A long sliver
// that lies aslant covers far less than the box around it.
std::pair<float, float> sectionOf(const Triangle& corners, int across, float place, int along) {
  float least = kMostSamplesAcross + 2 * kMargin;
  float most = 0;
  for (int k = 0; k < 3; ++k) {
    const Vec3 from = corners[k];
    const Vec3 to = corners[(k + 1) % 3];
    for (const float plane : {place - 0.1F, place + 0.1F}) {
      if (std::min(from[across], to[across]) > place + 0.1F || std::max(from[across], to[across]) < place - 0.1F) break;
      const float share = from[across] == to[across] ? 0 : (plane - from[across]) / (to[across] - from[across]);
      const float met = std::lerp(from[along], to[along], std::clamp(share, 0.0F, 1.0F));
      least = std::min(least, met);
      most = std::max(most, met);
    }
  }
  return {least, most};
}

// Calls visit(crossing) for each line of samples along an axis that goes through a triangle. The lines are shifted by a
// hair, so that none meets an edge of a mesh with round numbers.
template <class Visit>
void forEachCrossing(const Triangle& corners, int axis, const Visit& visit) {
  const int a = (axis + 1) % 3;
  const int b = (axis + 2) % 3;
  const auto [low, high] = std::minmax({corners[0][a], corners[1][a], corners[2][a]});
  for (int first = static_cast<int>(low - 0.01F); first <= static_cast<int>(high); ++first) {
    const auto [least, most] = sectionOf(corners, a, static_cast<float>(first + 0.5001237), b);
    for (int second = static_cast<int>(least - 1); second <= static_cast<int>(most); ++second) {
      const auto seen = [&](int k) {
        return Vector<double, 2>{corners[k % 3][a] - (first + 0.5001237), corners[k % 3][b] - (second + 0.5002719)};
      };
      const auto areas =
          perAxis<3>([&](int k) { return seen(k + 1).x * seen(k + 2).y - seen(k + 1).y * seen(k + 2).x; });
      const auto [smallest, largest] = std::minmax({areas.x, areas.y, areas.z});
      if (smallest * largest <= 0) continue;
      const double along = sumOverAxes<3>([&](int k) { return areas[k] * corners[k][axis]; });
      visit(Crossing{first, second, static_cast<float>(along / (areas.x + areas.y + areas.z)), largest > 0 ? 1 : -1});
    }
  }
}

Index<3> sampleOn(const Crossing& line, int axis, int place) {
  return along<3>(axis, place) + along<3>((axis + 1) % 3, line.first) + along<3>((axis + 2) % 3, line.second);
}

// Each line of samples that goes in as often as it comes out votes on which of them are inside. It goes by the winding
// number, which lets parts overlap, or by parity if its triangles do not face alike. A line through a hole abstains.
void voteOnInside(std::span<const Triangle> triangles, int axis, Grid<3>& votes) {
  std::vector<Crossing> all;
  for (const Triangle& corners : triangles)
    forEachCrossing(corners, axis, [&](const Crossing& crossing) { all.push_back(crossing); });
  std::ranges::sort(all, {}, [](const Crossing& c) { return std::tuple(c.first, c.second, c.along, c.facing); });
  for (auto begin = all.begin(), end = begin; begin != all.end(); begin = end) {
    int balance = 0;
    for (; end != all.end() && end->first == begin->first && end->second == begin->second; ++end)
      balance += end->facing;
    auto next = begin;
    for (int place = 0, winding = 0; place < votes.cells()[axis]; ++place) {
      for (; next != end && next->along < static_cast<float>(place) + 0.5F; ++next) winding += next->facing;
      const bool isInside = balance == 0 ? winding != 0 : winding % 2 != 0;
      // Every line has voted outside beforehand.
      votes[sampleOn(*begin, axis, place)] += balance % 2 != 0 ? 1.0F : (isInside ? 2.0F : 0.0F);
    }
  }
}

// Samples beside a triangle find their distance to it, and then sweeps offer each the triangles that are nearest to its
// neighbours (Bridson 2015, section 4.3).
void findSquaredDistances(std::span<const Triangle> triangles, const Domain& domain, Grid<3>& squared) {
  Grid<3> nearest(domain);
  nearest.fill(-1);
  squared.fill(INFINITY);
  const auto offer = [&](Index<3> sample, float number) {
    if (number < 0 || number == nearest[sample]) return;
    const float found = squaredDistanceTo(triangles[static_cast<std::size_t>(number)], centreOf(sample));
    if (found < squared[sample]) std::tie(squared[sample], nearest[sample]) = std::pair(found, number);
  };
  for (std::size_t number = 0; number < triangles.size(); ++number) {
    const auto offerAround = [&](Index<3> low, Index<3> step) {
      for (const Index<3> sample : {low, low + step}) offer(sample, static_cast<float>(number));
    };
    for (int axis = 0; axis < 3; ++axis) {
      forEachCrossing(triangles[number], axis, [&](const Crossing& crossing) {
        offerAround(sampleOn(crossing, axis, static_cast<int>(crossing.along - 0.5F)), along<3>(axis, 1));
      });
      offerAround(cellOf(triangles[number][axis]), {});
    }
  }
  const RowLayout layout(squared);
  for (const int step : {1, -1, 1, -1}) {
    for (int count = 0; count < layout.rows * layout.columns; ++count) {
      const int place = step > 0 ? count : layout.rows * layout.columns - 1 - count;
      const Index<3> sample = layout.firstIn(place / layout.columns).sample<3>(place % layout.columns);
      for (int axis = 0; axis < 3; ++axis) offer(sample, nearest[sample - along<3>(axis, step)]);
    }
  }
}

Mesh::Lattice latticeOf(const Mesh& mesh) {
  const float spacing =
      std::max(std::cbrt(mesh.size.x * mesh.size.y * mesh.size.z / kLatticeSamples), 1 / kMostSamplesAcross);
  const Index<3> cells = cellOf((1 / spacing) * mesh.size) + Index<3>{2 * kMargin, 2 * kMargin, 2 * kMargin};
  const Domain domain{cells.x, cells.y, cells.z};
  std::vector<Triangle> triangles = mesh.triangles;
  for (Triangle& corners : triangles) {
    for (Vec3& corner : corners) corner = (1 / spacing) * corner + 0.5F * cornerOf(cells);
  }
  Grid<3> votes(domain);
  votes.fill(-3);
  for (int axis = 0; axis < 3; ++axis) voteOnInside(triangles, axis, votes);
  Grid<3> distance(domain);
  findSquaredDistances(triangles, domain, distance);
  forEachQuad(distance, [spacing, inside = votes.reader(), values = distance.writer()](const Quad& q) {
    values.set(q, (inside[q] > 0.0F ? splat(-spacing) : splat(spacing)) * sqrt(values[q]));
  });
  return {std::move(distance), spacing};
}

}  // namespace

// Beyond the lattice, it is the distance to the point of the mesh that is nearest to the lattice's edge there.
Float4 distanceToMesh(const Mesh& mesh, Vec4x3 points) {
  std::call_once(mesh.isSampled, [&mesh] { mesh.lattice = latticeOf(mesh); });
  const auto& [distance, spacing] = mesh.lattice;
  const Vec3 cells = cornerOf(distance.cells());
  const Vec4x3 place = (1 / spacing) * points + splat(0.5F * cells);
  const Vec4x3 within = perAxis<3>([&](int axis) { return clamp(place[axis], 0.5F, cells[axis] - 0.501F); });
  const Sampler sampler(distance);
  const Stencil<3> stencil = sampler.locate(within);
  const Corners<3> around = sampler.corners(stencil);
  const Float4 inLattice = around.blend(stencil.fraction);
  const Vec4x3 away = spacing * (place - within) + inLattice * normalized(around.slope(stencil.fraction));
  return lengthSquared(place - within) > 0.0F ? sqrt(lengthSquared(away)) : inLattice;
}

// Of the points along its edges, each bin keeps the farthest from the middle.
const std::vector<Vec3>& outerPointsOf(const Mesh& mesh) {
  std::call_once(mesh.hasOuterPoints, [&points = mesh.outerPoints, &mesh] {
    constexpr int kBins = 20;
    points.resize(std::size_t{kBins} * kBins * kBins);
    for (const Triangle& corners : mesh.triangles) {
      for (int k = 0; k < 3; ++k) {
        const Vec3 edge = corners[(k + 1) % 3] - corners[k];
        const float steps = std::floor(2 * kBins * length(edge)) + 1;
        for (int step = 0; step < static_cast<int>(steps); ++step) {
          const Vec3 point = corners[k] + static_cast<float>(step) / steps * edge;
          const Index<3> bin = cellOf(
              perAxis<3>([&](int axis) { return std::clamp(kBins * (point[axis] + 0.5F), 0.0F, kBins - 1.0F); }));
          Vec3& kept = points[(bin.z * kBins + bin.y) * kBins + bin.x];
          if (length(point) > length(kept)) kept = point;
        }
      }
    }
    std::erase_if(points, [](Vec3 point) { return length(point) == 0; });
  });
  return mesh.outerPoints;
}

}  // namespace eddy
