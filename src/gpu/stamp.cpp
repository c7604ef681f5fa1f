#include "gpu/stamp.hpp"

#include <vector>

#include "engines/coverage.hpp"
#include "engines/fluid.hpp"

namespace eddy::gpu {
namespace {

using Channels = std::array<Float4, 4>;

// Dye is red, green, blue and then density.
Channels valuesOf(const FluidFormulas& fluid, Quantity quantity, Vec4x2 points, double time) {
  if (quantity == Quantity::dye) {
    const auto channel = [&](std::size_t row) { return evaluate(fluid, kFields[row], points, time); };
    return {channel(1), channel(2), channel(3), channel(0)};
  }
  return {fluid["u"] ? evaluate(*fluid["u"], points, time) : Float4{},
          fluid["v"] ? evaluate(*fluid["v"], points, time) : Float4{}};
}

Float4 texelOf(const Channels& values, int lane) {
  return Float4{values[0][lane], values[1][lane], values[2][lane], values[3][lane]};
}

}  // namespace

Stamp::Stamp() {
  for (gl::Texture* texture : {&weights_, &additions_}) texture->assign(1, 1, gl::floats(4));
}

bool Stamp::affects(const Item& item, const Slab& slab) {
  if (slab.quantity() == Quantity::dye) return item.fluid["smoke"] != nullptr;
  return item.role == Role::force || item.fluid["u"] || item.fluid["v"];
}

void Stamp::assemble(const Item& item, const Domain& domain, const Slab& slab, double time, float dt) {
  const Domain grid{slab.nx(), slab.ny(), 1, domain.dx / static_cast<float>(slab.detail()), domain.sides};
  const bool mayWrap = domain.isPeriodic(kX) || domain.isPeriodic(kY);
  const Window window(grid.size<2>(), Site::centre,
                      boundsInCells(mayWrap ? Shape() : item.shape.atTime(time), grid.dx, 1));
  const int width = window.end.x - window.begin.x;
  window_ = Int4{window.begin.x, window.begin.y, width, window.end.y - window.begin.y};
  const bool isForce = item.role == Role::force;
  channels_ = slab.quantity() == Quantity::dye ? splat(1)
                                               : Float4{item.fluid["u"] ? 1.0F : 0.0F, item.fluid["v"] ? 1.0F : 0.0F};
  const FluidFormulas target =
      isForce ? FluidFormulas{{{"u", item.acceleration[kX]}, {"v", item.acceleration[kY]}}} : item.fluid;
  const float strength = isForce ? dt : item.fractionIn(dt, time);

  std::vector<float> weights(static_cast<std::size_t>(width) * window_[3]);
  std::vector<Float4> additions(weights.size());
  forEachCovered(item, grid, Site::centre, time, [&](const Quad& q, Float4 coverage, Vec4x2 points) {
    const Channels values = valuesOf(target, slab.quantity(), points, time);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (coverage[lane] == 0) continue;
      const int texel = (q.j - window.begin.y) * width + q.i + lane - window.begin.x;
      weights[texel] = strength * coverage[lane];
      additions[texel] = weights[texel] * texelOf(values, lane);
    }
  });
  upload(weights, additions);
}

void Stamp::assemble(std::span<const float> values, int channel, const Slab& slab) {
  window_ = Int4{0, 0, slab.nx(), slab.ny()};
  channels_ = where(kLaneIndex == channel, splat(1));
  std::vector<Float4> additions;
  for (const float value : values) additions.push_back(value * channels_);
  upload(std::vector<float>(values.size(), 1), additions);
}

void Stamp::upload(std::span<const float> weights, std::span<const Float4> additions) {
  if (weights.empty()) return;
  weights_.assign(window_[2], window_[3], gl::floats(1), weights.data());
  additions_.assign(window_[2], window_[3], gl::floats(4), additions.data());
}

void Stamp::apply(Device& device, Slabs& slabs, Slab& slab, float fade) const {
  slabs.run(device.stamp.use()
                .set("source", slab.texture())
                .set("fade", fade)
                .set("weights", weights_)
                .set("additions", additions_)
                .set("window", toFloat(window_))
                .set("channels", channels_),
            slab);
}

void uploadInflows(Slabs& slabs, const Scene& scene, int dyeDetail, double time) {
  const Domain& domain = scene.domain;
  if (!domain.has(SideKind::inflow)) return;
  const int width = (std::max(domain.nx, domain.ny) * dyeDetail / kLanes + 1) * kLanes;
  std::vector<Float4> texels;
  for (const auto& [quantity, detail] : {std::pair{Quantity::velocity, 1}, std::pair{Quantity::dye, dyeDetail}}) {
    for (const Side side : kSides<2>) {
      for (int first = 0; first < width; first += kLanes) {
        const Float4 along = domain.dx / static_cast<float>(detail) * (toFloat(kLaneIndex + first) + 0.5F);
        const Channels values =
            valuesOf(scene.sides[side].front().fluid, quantity, pointsOnSide(domain, side, along), time);
        for (int lane = 0; lane < kLanes; ++lane) texels.push_back(texelOf(values, lane));
      }
    }
  }
  slabs.inflows.assign(width, 2 * kSides<2>.size(), gl::floats(4), texels.data());
}

void uploadSolids(Slabs& slabs, const Obstacles<2>& obstacles) {
  slabs.hasSolids = obstacles.any();
  if (!slabs.hasSolids) return;
  const Domain& domain = obstacles.domain;
  const Velocity<2>& motion = obstacles.motion;
  std::vector<Float4> texels;
  for (int j = -Slab::kHalo; j < domain.ny + Slab::kHalo; ++j) {
    for (int i = -Slab::kHalo; i < domain.nx + Slab::kHalo; ++i) {
      texels.push_back(Float4{obstacles.kind(i, j), obstacles.clearance(i, j),
                              (motion[kX](i, j) + motion[kX](i + 1, j)) / 2,
                              (motion[kY](i, j) + motion[kY](i, j + 1)) / 2});
    }
  }
  slabs.solids.assign(domain.nx + 2 * Slab::kHalo, domain.ny + 2 * Slab::kHalo, gl::floats(4), texels.data());
}

}  // namespace eddy::gpu
