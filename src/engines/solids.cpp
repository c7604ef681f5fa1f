#include "engines/solids.hpp"

#include <algorithm>
#include <cmath>

#include <utility>
#include "core/parallel.hpp"
#include "engines/fluid.hpp"
#include "engines/hands.hpp"
#include "numerics/diffusion_links.hpp"
#include "numerics/distance.hpp"
#include "numerics/outline.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

// In cells a step.
constexpr float kFastestDrag = 3;
constexpr std::size_t kMostDropped = 200;
// In cells. Fields are carried two cells in under a pebble, and those of its two sides must not meet.
constexpr float kThinnestPebble = 4;
// Round a longer one the grid resolves the flow, which is then worth tracing with care.
constexpr float kLongestPebble = 16;

// In the order in which they are put on the grid.
enum class Layer : std::uint8_t { driven, free, pebble };

template <int D>
Layer layerOf(const Solid<D>& solid, float dx) {
  if (!solid.isFree()) return Layer::driven;
  const Shape& shape = solid.shape;
  const auto [thickness, span] =
      std::minmax({shape.size.x + 2 * shape.radius, shape.size.y + 2 * shape.radius,
                   D == 3 && !shape.isRound<3>() ? shape.depth : shape.size.y + 2 * shape.radius});
  const bool isPebble = shape.edges.empty() && thickness >= kThinnestPebble * dx && span <= kLongestPebble * dx;
  return isPebble ? Layer::pebble : Layer::free;
}

template <int D>
bool isMoving(RigidMotion<D> motion) {
  return length(motion.spin) != 0 || length(motion.velocity) != 0;
}

// The turn from one to the other, over the time that it takes.
template <int D>
Vec3 spinBetween(const Shape& from, const Shape& to, float dt) {
  if (D == 2)
    return {0, 0, std::atan2(from.axis.x * to.axis.y - from.axis.y * to.axis.x, dot(from.axis, to.axis)) / dt};
  const Vec3 sine = 0.5F * sumOverAxes<3>([&](int own) { return cross(from.axes[own], to.axes[own]); });
  const float cosine = (sumOverAxes<3>([&](int own) { return dot(from.axes[own], to.axes[own]); }) - 1) / 2;
  return length(sine) > 0 ? std::atan2(length(sine), cosine) / length(sine) / dt * sine : Vec3{};
}

template <int D>
bool mayMove(const Solid<D>& body) {
  return body.isFree() || body.item->shape.variesInTime() || length(body.dragged) != 0 || isMoving(body.motion);
}

}  // namespace

template <int D>
bool Solids<D>::existIn(const Scene& scene) {
  return !scene.painted.empty() || scene.has(Role::solid) || scene.has(Role::tap);
}

// One cell's thickness seals a wall of voxels.
template <int D>
float Solids<D>::thicknessOf(const Item& item) const {
  return (asVoxels_ && item.role == Role::solid && !item.freedom ? 1.001F : kThinnestSolid) * obstacles_.domain.dx;
}

template <int D>
Shape Solids<D>::shapeAt(const Solid<D>& body, double time) const {
  return thickened(body.item->shape.atTime(time), thicknessOf(*body.item), *body.ribs);
}

template <int D>
bool Solids<D>::areMoving() const {
  return std::ranges::any_of(bodies_, mayMove<D>);
}

template <int D>
[[clang::minsize]] bool Solids<D>::adopt(const ScenePtr& scene, bool asVoxels, double time, bool isRunning) {
  asVoxels_ = asVoxels;
  std::vector<Solid<D>> bodies;
  time_ = time;
  const auto add = [&](const Item& item) {
    bodies.push_back(
        {&item, std::make_shared<const std::vector<LineSegment>>(findRibs(item.shape.edges, thicknessOf(item)))});
    bodies.back().shape = shapeAt(bodies.back(), time);
  };
  for (const Role role : {Role::solid, Role::tap}) {
    for (const Item& item : scene->items) {
      if (item.role == role) add(item);
    }
    for (std::size_t k = 0; role == Role::solid && k < dropped_.size(); ++k) add(*dropped_[k]);
  }
  for (std::size_t k = 0; isRunning && bodies.size() == bodies_.size() && k < bodies.size(); ++k) {
    bodies[k].motion = bodies_[k].motion;
    bodies[k].dragged =
        bodies_[k].dragged + (bodies[k].shape.template place<D>() - bodies_[k].shape.template place<D>());
  }
  free_.adopt(*scene, bodies, bodies_, time);
  bodies_ = std::move(bodies);
  offerFreeBodies(0);
  double volume = 0;
  double perimeter = 0;
  for (const FreeBody<D>& body : free_.all) {
    const float dx = obstacles_.domain.dx;
    volume += body.moments.volume / timesCell<D>(1, dx);
    forEachOnOutline(cutToDomain(bodies_[body.number].shape, obstacles_.domain), dx, [&](const OutlinePiece<D>& piece) {
      perimeter += length(piece.normal) / timesCell<D - 1>(1, dx);
    });
    perimeter += D == 2 ? 4 : 24;
  }
  coupling_.reserve(std::min(volume, static_cast<double>(obstacles_.domain.cells())),
                    std::min(perimeter, static_cast<double>(obstacles_.domain.cells())));
  scene_ = scene;
  for (const FieldSpec* scalar : scene->scalars) {
    if (scalar->atWalls == AtWalls::held) held_[scalar->name].assign(bodies_.size(), std::nullopt);
  }
  updateHeldValues(time);
  if (!existIn(*scene) && dropped_.empty() && !obstacles_.any()) return false;
  rebuild();
  return true;
}

template <int D>
bool Solids<D>::advance(double time, float dt, bool isSecondOrder) {
  bool changed = !free_.all.empty();
  time_ = time + dt / 2;
  for (Solid<D>& body : bodies_) {
    const float drag = length(body.dragged);
    changed |= body.isTap() && body.item->variesInTime();
    if (!mayMove(body) || body.isFree()) continue;
    const Shape from = shapeAt(body, time);
    const Shape to = body.shape = shapeAt(body, time + dt);
    const float dragFraction = drag > 0 ? std::min(1.0F, kFastestDrag * obstacles_.domain.dx / drag) : 0;
    body.motion = {(1 / dt) * (to.place<D>() - from.place<D>() + dragFraction * body.dragged),
                   spinBetween<D>(from, to, dt)};
    body.dragged = {};
    changed = true;
  }
  free_.move(bodies_, time, dt, isSecondOrder);
  offerFreeBodies(dt);
  if (changed) rebuild();
  return updateHeldValues(time + dt) || changed;
}

template <int D>
bool Solids<D>::handle(const Stroke& stroke) {
  if (stroke.act != Act::drop) moveHand<D>(stroke, free_.all, bodies_, obstacles_.domain);
  if (stroke.act != Act::drop || dropped_.size() == kMostDropped) return false;
  dropped_.push_back(std::make_shared<const Item>(droppedItem(stroke, dropped_.size() + 1, *scene_)));
  return true;
}

template <int D>
void Solids<D>::offerFreeBodies(double ahead) {
  coupling_.bodies.assign(free_.all.empty() ? 0 : bodies_.size(), {});
  for (const FreeBody<D>& body : free_.all) {
    typename BodyCoupling<D>::Body& coupled = coupling_.bodies[body.number];
    coupled.centre = body.centreIn(bodies_[body.number].shape);
    coupled.velocity = body.velocity + (body.isTouching ? 0 : ahead) * body.hinged(body.acceleration);
  }
  followCoupling();
}

template <int D>
void Solids<D>::followCoupling() {
  for (const FreeBody<D>& body : free_.all) {
    const typename BodyCoupling<D>::Body& coupled = coupling_.bodies[body.number];
    const RigidMotion<D> motion{coupled.velocity.linear(), coupled.velocity.angular()};
    bodies_[body.number].motion = {motion.at(bodies_[body.number].shape.template place<D>() - coupled.centre),
                                   motion.spin};
  }
}

template <int D>
[[clang::minsize]] void Solids<D>::keepState(Snapshot& snapshot) {
  snapshot.keep(scene_, dropped_, bodies_, held_, time_, coupling_.bodies);
  free_.keepState(snapshot);
  if (snapshot.isRestoring()) rebuild();
}

template <int D>
bool Solids<D>::updateHeldValues(double time) {
  bool changed = false;
  for (auto& [field, values] : held_) {
    for (std::size_t k = 0; k < bodies_.size(); ++k) {
      const Formula* formula = bodies_[k].item->fluid[field];
      if (formula == nullptr || bodies_[k].isTap()) continue;
      const auto value = static_cast<float>(formula->at(0, 0, time) - datum_);
      changed |= std::exchange(values[k], value) != value;
    }
  }
  return changed;
}

template <int D>
void Solids<D>::hold(std::string_view field, Grid<D>& values) const {
  if (!obstacles_.any()) return;
  const DiffusionLinks<D> links(obstacles_, Site::centre, heldValues(field));
  forEachQuad(*pool_, values, [&, kind = obstacles_.kind.reader()](const Quad& q) {
    forEachLane(q.inside & (kind[q] != 0.0F), [&](int lane) {
      if (const std::optional<float> held = links.heldNear(q.sample<D>(lane))) values[q.sample<D>(lane)] = *held;
    });
  });
}

template <int D>
void Solids<D>::addCopy(const Shape& shape, int number) {
  const float dx = obstacles_.domain.dx;
  const Bounds<D> bounds = boundsInCells<D>(shape, dx, kDistanceBand);
  const auto distanceTo = [&](Vec4<D> cells) { return signedDistance(shape, dx * cells) / dx; };
  if (bodies_[number].isFree())
    return obstacles_.addFree(*pool_, bounds, distanceTo, number, std::isinf(shape.depth) ? 2 : D);
  obstacles_.add(*pool_, bounds, distanceTo, isVoxels(bodies_[number]), number);
  // With no second fluid, a tap of air is only a solid.
  if (bodies_[number].isTap() && (!bodies_[number].item->givesAir || scene_->hasAir())) return addTap(shape, number);
  if (isMoving(bodies_[number].motion)) paintMotion(shape, bodies_[number].motion);
}

// On a cut face it is taken at the middle of the closed part.
template <int D>
void Solids<D>::paintMotion(const Shape& shape, RigidMotion<D> rigid) {
  const float dx = obstacles_.domain.dx;
  for (int axis = 0; axis < D; ++axis) {
    Grid<D>& faces = obstacles_.motion[axis];
    forEachQuadIn(*pool_, faces, boundsInCells<D>(shape, dx, kDistanceBand),
                  [&, values = faces.writer()](const Quad& q) {
                    const Vec4<D> middle = dx * q.position(faces.offset());
                    const Int4 isNear = signedDistance(shape, middle) / dx < 1.0F;
                    Float4 velocity = splat(rigid.velocity[axis]);
                    for (int turn = 1; turn < D && any(isNear); ++turn) {
                      const int across = (axis + turn) % D;
                      const Vec4<D> half = splat(along<D>(across, dx / 2));
                      const Float4 high = signedDistance(shape, middle + half);
                      const Float4 low = signedDistance(shape, middle - half);
                      const Float4 open = asVoxels_ ? splat(1) : fractionOutside(high, low);
                      const Float4 toClosedPart =
                          where((open < 1.0F) & (high != low), (high < low ? half[across] : -half[across]) * open);
                      // spin x arm
                      velocity += cross(rigid.spin, along<3>(across, 1.0F))[axis] *
                                  (middle[across] + toClosedPart - shape.place<D>()[across]);
                    }
                    values.set(q, isNear ? velocity : values[q]);
                  });
  }
}

template <int D>
void Solids<D>::addTap(const Shape& shape, int number) {
  const float dx = obstacles_.domain.dx;
  for (int axis = 0; axis < D; ++axis) {
    Grid<D>& faces = obstacles_.motion[axis];
    const Formula& speed = *bodies_[number].item->fluid[kComponentNames[axis]];
    forEachQuadIn(faces, boundsInCells<D>(shape, dx, 1), [&, values = faces.writer()](const Quad& q) {
      const Vec4<D> middle = dx * q.position(faces.offset());
      Float4 nearest = splat(INFINITY);
      for (int corner = 0; corner < 1 << (D - 1); ++corner) {
        const Vec<D> way = along<D>((axis + 1) % D, corner % 2 == 0 ? dx / 2 : -dx / 2) +
                           along<D>(D == 3 ? (axis + 2) % D : -1, corner < 2 ? dx / 2 : -dx / 2);
        nearest = min(nearest, signedDistance(shape, middle + splat(way)));
      }
      values.set(q, nearest < 0.01F * dx ? evaluate(speed, middle, time_) : values[q]);
    });
  }
}

// What each cell loses through the outline of a tap, as the tap sees it.
template <int D>
Float4 Solids<D>::takenInBy(int tap, const Quad& q) const {
  return sumOverAxes<D>([&](int axis) {
    const auto through = [&](const Quad& face) {
      return (1.0F - obstacles_.open[axis].reader()[face]) *
             (obstacles_.motion[axis].reader()[face] - bodies_[tap].motion.velocity[axis]);
    };
    return through(q.next(axis)) - through(q);
  });
}

template <int D>
double Solids<D>::flowOf(int tap) const {
  return timesCell<D - 1>(1, obstacles_.domain.dx) *
         sumOverQuads(*pool_, obstacles_.owner, [&, owner = obstacles_.owner.reader()](const Quad& q) {
           const Int4 isMouth = (owner[q] == static_cast<float>(tap)) & obstacles_.hasOpenFace(q);
           return any(isMouth) ? where(isMouth, max(-takenInBy(tap, q), Float4{})) : Float4{};
         });
}

// An outline that moved with the liquid would take in behind what it gives out in front. So behind, it moves as the tap
// itself does, and the difference is supplied.
template <int D>
void Solids<D>::supplyTap(const Shape& shape, int number) {
  const float dx = obstacles_.domain.dx;
  forEachQuadIn(*pool_, obstacles_.supply, boundsInCells<D>(shape, dx, 1),
                [&, motion = obstacles_.motion.readers(), owner = obstacles_.owner.reader(),
                 supply = obstacles_.supply.writer()](const Quad& q) {
                  const Float4 takenIn = takenInBy(number, q);
                  // A cell that only a corner of the stream crosses is not filled by it.
                  const Float4 speed = maxOverAxes<D>(
                      [&](int axis) { return max(abs(motion[axis][q]), abs(motion[axis][q.next(axis)])); });
                  supply.set(q, owner[q] == static_cast<float>(number)
                                    ? where((takenIn > 0.0F) | (takenIn < -0.2F * speed), takenIn)
                                    : supply[q]);
                });
}

template <int D>
void Solids<D>::rebuild() {
  ++version_;
  if (!scene_->has(Role::tap)) obstacles_.supply = {};
  if (!existIn(*scene_) && dropped_.empty()) return obstacles_.removeAll();
  obstacles_.begin();
  const auto layer = [dx = obstacles_.domain.dx](const Solid<D>& solid) { return layerOf(solid, dx); };
  const auto addEach = [&](Layer wanted) {
    for (int number = 0; number < std::ssize(bodies_); ++number) {
      if (layer(bodies_[number]) == wanted)
        forEachPeriodicCopy<D>(obstacles_.domain, bodies_[number].shape,
                               [&](const Shape& copy) { addCopy(copy, number); });
    }
  };
  addEach(Layer::driven);
  for (const PaintedRun& run : scene_->painted) {
    for (int j = run.bottom; j < run.top; ++j) obstacles_.addVoxels({run.left, j}, run.right - run.left);
  }
  addEach(Layer::free);
  if (const auto pebbles = std::ranges::count(bodies_, Layer::pebble, layer); pebbles > 0)
    obstacles_.beginPebbles(*pool_, pebbles < std::ssize(bodies_) || !scene_->painted.empty());
  addEach(Layer::pebble);
  obstacles_.finish(*pool_);
  coupling_.link();
  if (!scene_->has(Role::tap)) return;
  if (obstacles_.supply.empty()) obstacles_.supply = Grid<D>(obstacles_.domain);
  obstacles_.supply.fill(0);
  for (int number = firstTap(); number < std::ssize(bodies_); ++number)
    forEachPeriodicCopy<D>(obstacles_.domain, bodies_[number].shape,
                           [&](const Shape& copy) { supplyTap(copy, number); });
}

template class Solids<2>;
template class Solids<3>;

}  // namespace eddy
