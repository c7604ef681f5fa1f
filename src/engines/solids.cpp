#include "engines/solids.hpp"

#include <algorithm>
#include <cmath>

#include <utility>
#include "core/parallel.hpp"
#include "engines/fluid.hpp"
#include "engines/hands.hpp"
#include "numerics/diffusion_links.hpp"
#include "numerics/distance.hpp"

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

Layer layerOf(const Solid& solid, float dx) {
  if (!solid.isFree()) return Layer::driven;
  const Shape& shape = solid.shape;
  const auto [thickness, span] = std::minmax({shape.size.x + 2 * shape.radius, shape.size.y + 2 * shape.radius});
  const bool isPebble = shape.edges.empty() && thickness >= kThinnestPebble * dx && span <= kLongestPebble * dx;
  return isPebble ? Layer::pebble : Layer::free;
}

bool isMoving(RigidMotion motion) { return motion.spin != 0 || length(motion.velocity) != 0; }

bool mayMove(const Solid& body) {
  return body.isFree() || body.item->shape.variesInTime() || length(body.dragged) != 0 || isMoving(body.motion);
}

}  // namespace

bool Solids::existIn(const Scene& scene) {
  return !scene.painted.empty() || scene.has(Role::solid) || scene.has(Role::tap);
}

// One cell's thickness seals a wall of voxels.
float Solids::thicknessOf(const Item& item) const {
  return (asVoxels_ && item.role == Role::solid && !item.freedom ? 1.001F : kThinnestSolid) * obstacles_.domain.dx;
}

Shape Solids::shapeAt(const Solid& body, double time) const {
  return thickened(body.item->shape.atTime(time), thicknessOf(*body.item), *body.ribs);
}

bool Solids::areMoving() const { return std::ranges::any_of(bodies_, mayMove); }

bool Solids::adopt(const ScenePtr& scene, bool asVoxels, double time, bool isRunning) {
  asVoxels_ = asVoxels;
  std::vector<Solid> bodies;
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
    bodies[k].dragged = bodies_[k].dragged + (bodies[k].shape.centre - bodies_[k].shape.centre);
  }
  free_.adopt(*scene, bodies, bodies_, time);
  bodies_ = std::move(bodies);
  offerFreeBodies(0);
  double area = 0;
  double perimeter = 0;
  for (const FreeBody& body : free_.all) {
    const float dx = obstacles_.domain.dx;
    area += body.moments.area / dx / dx;
    forEachOnOutline(bodies_[body.number].shape, dx,
                     [&](const OutlinePiece& piece) { perimeter += length(piece.normal) / dx; });
    perimeter += 4;
  }
  coupling_.reserve(std::min(area, static_cast<double>(obstacles_.domain.cells())), perimeter);
  scene_ = scene;
  for (const FieldSpec* scalar : scene->scalars) {
    if (scalar->atWalls == AtWalls::held) held_[scalar->name].assign(bodies_.size(), std::nullopt);
  }
  updateHeldValues(time);
  if (!existIn(*scene) && dropped_.empty() && !obstacles_.any()) return false;
  rebuild();
  return true;
}

bool Solids::advance(double time, float dt, bool isSecondOrder) {
  bool changed = !free_.all.empty();
  time_ = time + dt / 2;
  for (Solid& body : bodies_) {
    const float drag = length(body.dragged);
    changed |= body.isTap() && body.item->variesInTime();
    if (!mayMove(body) || body.isFree()) continue;
    const Shape from = shapeAt(body, time);
    const Shape to = body.shape = shapeAt(body, time + dt);
    const float dragFraction = drag > 0 ? std::min(1.0F, kFastestDrag * obstacles_.domain.dx / drag) : 0;
    const float turn = std::atan2(from.axis.x * to.axis.y - from.axis.y * to.axis.x, dot(from.axis, to.axis));
    body.motion = {(1 / dt) * (to.centre - from.centre + dragFraction * body.dragged), turn / dt};
    body.dragged = {};
    changed = true;
  }
  free_.move(bodies_, time, dt, isSecondOrder);
  offerFreeBodies(dt);
  if (changed) rebuild();
  return updateHeldValues(time + dt) || changed;
}

bool Solids::handle(const Stroke& stroke) {
  if (stroke.act != Act::drop) moveHand(stroke, free_.all, bodies_, obstacles_.domain);
  if (stroke.act != Act::drop || dropped_.size() == kMostDropped) return false;
  dropped_.push_back(std::make_shared<const Item>(droppedItem(stroke, dropped_.size() + 1, *scene_)));
  return true;
}

void Solids::offerFreeBodies(double ahead) {
  coupling_.bodies.assign(free_.all.empty() ? 0 : bodies_.size(), {});
  for (const FreeBody& body : free_.all) {
    BodyCoupling::Body& coupled = coupling_.bodies[body.number];
    coupled.centre = body.centreIn(bodies_[body.number].shape);
    coupled.velocity = body.velocity + (body.isTouching ? 0 : ahead) * body.hinged(body.acceleration);
  }
  followCoupling();
}

void Solids::followCoupling() {
  for (const FreeBody& body : free_.all) {
    const BodyCoupling::Body& coupled = coupling_.bodies[body.number];
    const RigidMotion motion{coupled.velocity.linear(), static_cast<float>(coupled.velocity[kTurn])};
    bodies_[body.number].motion = {motion.at(bodies_[body.number].shape.centre - coupled.centre), motion.spin};
  }
}

void Solids::keepState(Snapshot& snapshot) {
  snapshot.keep(scene_, dropped_, bodies_, held_, time_, coupling_.bodies);
  free_.keepState(snapshot);
  if (snapshot.isRestoring()) rebuild();
}

bool Solids::updateHeldValues(double time) {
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

void Solids::hold(std::string_view field, Grid<2>& values) const {
  if (!obstacles_.any()) return;
  const DiffusionLinks links(obstacles_, Site::centre, heldValues(field));
  forEachQuad(*pool_, values, [&, kind = obstacles_.kind.reader()](const Quad& q) {
    forEachLane(q.inside & (kind[q] != 0.0F), [&](int lane) {
      if (const std::optional<float> held = links.heldNear(q.i + lane, q.j)) values(q.i + lane, q.j) = *held;
    });
  });
}

void Solids::addCopy(const Shape& shape, int number) {
  const float dx = obstacles_.domain.dx;
  const Bounds<2> bounds = boundsInCells(shape, dx, kDistanceBand);
  const auto distanceTo = [&](Vec4x2 cells) { return signedDistance(shape, dx * cells) / dx; };
  if (bodies_[number].isFree()) return obstacles_.addFree(*pool_, bounds, distanceTo, number);
  obstacles_.add(*pool_, bounds, distanceTo, asVoxels_ && !bodies_[number].isTap(), number);
  // With no second fluid, a tap of air is only a solid.
  if (bodies_[number].isTap() && (!bodies_[number].item->givesAir || scene_->hasAir())) return addTap(shape, number);
  const RigidMotion rigid = bodies_[number].motion;
  for (int axis = 0; isMoving(rigid) && axis < 2; ++axis) {
    const int across = 1 - axis;
    Grid<2>& faces = obstacles_.motion[axis];
    forEachQuadIn(*pool_, faces, bounds,
                  [&, values = faces.writer(), half = splat(along<2>(across, dx / 2))](const Quad& q) {
                    const Vec4x2 middle = dx * q.position(faces.offset());
                    const Float4 high = signedDistance(shape, middle + half);
                    const Float4 low = signedDistance(shape, middle - half);
                    const Float4 open = asVoxels_ ? splat(1) : fractionOutside(high, low);
                    const Float4 toClosedPart = where(open < 1.0F, (high < low ? half[across] : -half[across]) * open);
                    // The rigid velocity: u - spin (y - y0), or v + spin (x - x0).
                    const Float4 arm = middle[across] + toClosedPart - shape.centre[across];
                    values.set(q, signedDistance(shape, middle) / dx < 1.0F
                                      ? rigid.velocity[axis] + (axis == kX ? -rigid.spin : rigid.spin) * arm
                                      : values[q]);
                  });
  }
}

// This stays on one thread, because a formula can be evaluated by only one.
void Solids::addTap(const Shape& shape, int number) {
  const float dx = obstacles_.domain.dx;
  for (int axis = 0; axis < 2; ++axis) {
    Grid<2>& faces = obstacles_.motion[axis];
    const Formula& speed = *bodies_[number].item->fluid[axis == kX ? "u" : "v"];
    forEachQuadIn(faces, boundsInCells(shape, dx, 1), [&, values = faces.writer()](const Quad& q) {
      const Vec4x2 middle = dx * q.position(faces.offset());
      const Vec4x2 half = splat(along<2>(1 - axis, dx / 2));
      const Float4 nearest = min(signedDistance(shape, middle + half), signedDistance(shape, middle - half));
      values.set(q, nearest < 0.01F * dx ? evaluate(speed, middle, time_) : values[q]);
    });
  }
}

// What each cell loses through the outline of a tap, as the tap sees it.
Float4 Solids::takenInBy(int tap, const Quad& q) const {
  return sumOverAxes<2>([&](int axis) {
    const auto through = [&](const Quad& face) {
      return (1.0F - obstacles_.open[axis].reader()[face]) *
             (obstacles_.motion[axis].reader()[face] - bodies_[tap].motion.velocity[axis]);
    };
    return through(q.next(axis)) - through(q);
  });
}

double Solids::flowOf(int tap) const {
  return obstacles_.domain.dx *
         sumOverQuads(*pool_, obstacles_.owner, [&, owner = obstacles_.owner.reader()](const Quad& q) {
           const Int4 isMouth = (owner[q] == static_cast<float>(tap)) & obstacles_.hasOpenFace(q);
           return any(isMouth) ? where(isMouth, max(-takenInBy(tap, q), Float4{})) : Float4{};
         });
}

// An outline that moved with the liquid would take in behind what it gives out in front. So behind, it moves as the tap
// itself does, and the difference is supplied.
void Solids::supplyTap(const Shape& shape, int number) {
  const float dx = obstacles_.domain.dx;
  forEachQuadIn(*pool_, obstacles_.supply, boundsInCells(shape, dx, 1),
                [&, motion = obstacles_.motion.readers(), owner = obstacles_.owner.reader(),
                 supply = obstacles_.supply.writer()](const Quad& q) {
                  const Float4 takenIn = takenInBy(number, q);
                  // A cell that only a corner of the stream crosses is not filled by it.
                  const Float4 speed = maxOverAxes<2>(
                      [&](int axis) { return max(abs(motion[axis][q]), abs(motion[axis][q.next(axis)])); });
                  supply.set(q, owner[q] == static_cast<float>(number)
                                    ? where((takenIn > 0.0F) | (takenIn < -0.2F * speed), takenIn)
                                    : supply[q]);
                });
}

void Solids::rebuild() {
  imageIsStale_ = true;
  if (!scene_->has(Role::tap)) obstacles_.supply = {};
  if (!existIn(*scene_) && dropped_.empty()) return obstacles_.removeAll();
  obstacles_.begin();
  const auto layer = [dx = obstacles_.domain.dx](const Solid& solid) { return layerOf(solid, dx); };
  const auto addEach = [&](Layer wanted) {
    for (int number = 0; number < std::ssize(bodies_); ++number) {
      if (layer(bodies_[number]) == wanted)
        forEachPeriodicCopy(obstacles_.domain, bodies_[number].shape,
                            [&](const Shape& copy) { addCopy(copy, number); });
    }
  };
  addEach(Layer::driven);
  for (const PaintedRun& run : scene_->painted) {
    for (int j = run.bottom; j < run.top; ++j) obstacles_.addVoxels({run.left, j}, run.right - run.left);
  }
  addEach(Layer::free);
  if (const auto pebbles = std::ranges::count(bodies_, Layer::pebble, layer); pebbles > 0)
    obstacles_.beginPebbles(pebbles < std::ssize(bodies_) || !scene_->painted.empty());
  addEach(Layer::pebble);
  obstacles_.finish(*pool_);
  coupling_.link();
  if (!scene_->has(Role::tap)) return;
  if (obstacles_.supply.empty()) obstacles_.supply = Grid<2>(obstacles_.domain);
  obstacles_.supply.fill(0);
  for (int number = firstTap(); number < std::ssize(bodies_); ++number)
    forEachPeriodicCopy(obstacles_.domain, bodies_[number].shape, [&](const Shape& copy) { supplyTap(copy, number); });
}

std::shared_ptr<const Image> Solids::image() {
  if (!obstacles_.any()) return nullptr;
  if (!std::exchange(imageIsStale_, false)) return image_;
  const Domain& domain = obstacles_.domain;
  Image image;
  image.resize(domain.nx, domain.ny, 2);
  for (std::size_t cell = 0; cell < domain.cells(); ++cell) image.values[2 * cell] = kDistanceBand;
  for (const Solid& body : bodies_) {
    // A tap of liquid is drawn as liquid.
    if (body.isTap() && !body.item->givesAir) continue;
    const auto color = static_cast<float>(body.item->solidColor.hex());
    forEachPeriodicCopy(domain, body.shape, [&](const Shape& copy) {
      drawBody(copy, color, asVoxels_ && !body.isFree() && !body.isTap(), image);
    });
  }
  for (const PaintedRun& run : scene_->painted) {
    for (int j = run.bottom; j < run.top; ++j) {
      for (int i = run.left; i < run.right; ++i)
        image.values[2 * (j * domain.nx + i) + 1] = -1 - static_cast<float>(run.color);
    }
  }
  return image_ = std::make_shared<const Image>(std::move(image));
}

void Solids::drawBody(const Shape& shape, float color, bool asVoxels, Image& image) const {
  const Grid<2>& cells = obstacles_.kind;
  const float dx = obstacles_.domain.dx;
  forEachQuadIn(*pool_, cells, boundsInCells(shape, dx, kDistanceBand), [&](const Quad& q) {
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

}  // namespace eddy
