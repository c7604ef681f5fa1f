#include "engines/solid_pictures.hpp"

#include <utility>

#include "core/parallel.hpp"
#include "numerics/distance.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

void drawBody(ThreadPool& pool, const Obstacles<2>& obstacles, const Shape& shape, float color, bool asVoxels,
              Image& image) {
  const Grid<2>& cells = obstacles.kind;
  const float dx = obstacles.domain.dx;
  forEachQuadIn(pool, cells, boundsInCells(shape, dx, kDistanceBand), [&](const Quad& q) {
    const Float4 distance = signedDistance(shape, dx * q.position(cells.offset())) / dx;
    for (int lane = 0; lane < kLanes && q.inside[lane] != 0; ++lane) {
      float* pixel = &image.values[2 * (q.j * image.width + q.i + lane)];
      if (asVoxels && distance[lane] < 0) pixel[1] = -1 - color;
      if (asVoxels || distance[lane] >= pixel[0]) continue;
      pixel[0] = distance[lane];
      pixel[1] = color;
    }
  });
}

Color colorOf(const Solids<3>& solids, float owner) {
  return solids.bodies()[static_cast<std::size_t>(std::max(owner, 0.0F))].item->solidColor;
}

}  // namespace

std::shared_ptr<const Image> SolidPictures::flat(ThreadPool& pool, const Solids<2>& solids,
                                                 std::span<const PaintedRun> painted) {
  if (!solids.obstacles().any()) return nullptr;
  if (std::exchange(version_, solids.version()) == solids.version()) return image_;
  const Domain& domain = solids.obstacles().domain;
  Image image;
  image.resize(domain.nx, domain.ny, 2);
  for (std::size_t cell = 0; cell < domain.cells(); ++cell) image.values[2 * cell] = kDistanceBand;
  for (const Solid<2>& body : solids.bodies()) {
    // A tap of liquid is drawn as liquid.
    if (body.isTap() && !body.item->givesAir) continue;
    const auto color = static_cast<float>(body.item->solidColor.hex());
    forEachPeriodicCopy(domain, body.shape, [&](const Shape& copy) {
      drawBody(pool, solids.obstacles(), copy, color, solids.isVoxels(body), image);
    });
  }
  for (const PaintedRun& run : painted) {
    for (int j = run.bottom; j < run.top; ++j) {
      for (int i = run.left; i < run.right; ++i)
        image.values[2 * (j * domain.nx + i) + 1] = -1 - static_cast<float>(run.color);
    }
  }
  return image_ = std::make_shared<const Image>(std::move(image));
}

std::shared_ptr<const Image> SolidPictures::onSlice(const Solids<3>& solids, const Slice<3>& slice) {
  const Obstacles<3>& obstacles = solids.obstacles();
  if (!obstacles.any()) return nullptr;
  Image image;
  image.resize(slice.domain.nx, slice.domain.ny, 2);
  for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
    const Index<3> cell = slice.cellAt(pixel % image.width, pixel / image.width);
    const auto color = static_cast<float>(colorOf(solids, obstacles.owner[cell]).hex());
    image.values[2 * pixel] = obstacles.distance[cell];
    image.values[2 * pixel + 1] = obstacles.kind[cell] == kVoxel ? -1 - color : color;
  }
  return std::make_shared<const Image>(std::move(image));
}

std::shared_ptr<const Voxels> SolidPictures::inSpace(ThreadPool& pool, const Solids<3>& solids) {
  const Obstacles<3>& obstacles = solids.obstacles();
  if (!obstacles.any()) return nullptr;
  if (std::exchange(version_, solids.version()) == solids.version()) return voxels_;
  Voxels voxels;
  voxels.fill(pool, obstacles.kind, [&](const Quad& q) {
    const Float4 owners = obstacles.owner.reader()[q];
    const Float4 distance =
        obstacles.hasVoxels() ? obstacles.clearance.reader()[q] - 0.5F : obstacles.distance.reader()[q];
    std::array<Float4, 4> channels{{{}, {}, {}, 0.5F - distance / (2 * Volume::kSolidBand)}};
    forEachLane(q.inside & (owners >= 0.0F), [&](int lane) {
      const auto [red, green, blue] = colorOf(solids, owners[lane]);
      for (int k = 0; const float part : {red, green, blue}) channels[k++][lane] = part;
    });
    return channels;
  });
  return voxels_ = std::make_shared<const Voxels>(std::move(voxels));
}

}  // namespace eddy
