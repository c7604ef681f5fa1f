#include "engines/mac/gauges.hpp"

#include <algorithm>
#include <format>

#include "engines/flow_settings.hpp"
#include "engines/mac/surfaces.hpp"
#include "numerics/distance.hpp"

namespace eddy {

namespace {

// Across the x axis, or across the y axis.
double breadthOf(const Shape& shape, int axis) {
  const Bounds<2> bounds = boundsInCells(shape, 1, 0);
  if (shape.edges.empty()) return axis == 0 ? bounds.high.y - bounds.low.y : bounds.high.x - bounds.low.x;
  const Vec2 across = axis == 0 ? Vec2{shape.axis.y, shape.axis.x} : Vec2{shape.axis.x, -shape.axis.y};
  const auto [low, high] = std::ranges::minmax(shape.edges, {}, [&](LineSegment edge) { return dot(edge.to, across); });
  return dot(high.to - low.to, across);
}

template <int D>
void reportForces(const std::string& prefix, const Load<D>& load, Measures& measures) {
  for (const auto& [kind, force] : {std::pair{"pressure", &load.pressure}, {"viscous", &load.viscous}}) {
    for (int axis = 0; axis < D; ++axis)
      measures.push_back({prefix + kind + "_force_" + kAxisNames[axis].data(), (*force)[axis], Unit::force});
  }
}

// Over the parts of a side that bring something in.
template <int D>
double meanInflow(const Scene& scene, Side side) {
  constexpr int kSamples = 256;
  constexpr int kRows = D == 2 ? 1 : 64;
  const Domain& domain = scene.domain;
  const int cells = domain.size<D>()[axisAlong(side)];
  double flow = 0;
  double breadth = 0;
  for (int k = 0; k < domain.sides[side].count(); ++k) {
    const SideFormulas& stretch = scene.sides[side][k];
    const Formula* formula = stretch.fluid[kComponentNames[axisOf(side)]];
    const float from = domain.dx * static_cast<float>(domain.sides[side].begin(k, cells));
    const float piece = (domain.dx * static_cast<float>(domain.sides[side].end(k, cells)) - from) / kSamples;
    for (int first = 0; formula && first < kRows * kSamples; first += kLanes) {
      const int row = first / kSamples;
      const Vec4<D> points =
          pointsOnSide<D>(domain, side, from + (toFloat(kLaneIndex + first % kSamples) + 0.5F) * piece,
                          (static_cast<float>(row) + 0.5F) / kRows * domain.extent<3>()[secondAxisAlong(side)]);
      const Float4 wet = wetFractionOn(stretch, points, 0, domain.dx);
      flow += double{piece} * sumOfLanes(wet * evaluate(*formula, points, 0));
      breadth += double{piece} * sumOfLanes(wet);
    }
  }
  return breadth > 0 ? std::abs(flow) / breadth : 0;
}

}  // namespace

template <int D>
[[clang::minsize]] void Gauges<D>::adopt(const ScenePtr& scene) {
  viscosity_ = scene->value("viscosity");
  density_ = scene->density();
  friction_ = density_ * (scene->hasAir() ? flow_->settings.viscosity : viscosity_);
  bodies_.clear();
  for (const Solid<D>& solid : flow_->solids.bodies().first(flow_->solids.firstTap())) bodies_.push_back(solid.item);
  loads_.resize(bodies_.size());
  swept.resize(bodies_.size());
  applied.reserve(bodies_.size());
  if (applied.size() != bodies_.size() || viscosity_ == 0) applied.clear();
  const auto inflow =
      std::ranges::find_if(kSides<D>, [&](Side side) { return scene->domain.sides[side].has(SideKind::inflow); });
  const Side from = inflow == kSides<D>.end() ? kLeft : *inflow;
  axis_ = axisOf(from);
  downstream_ = isLow(from) ? 1 : -1;
  const double speed = scene->scales.speed.value_or(meanInflow<D>(*scene, from));
  hasSpeed_ = speed > 0;
  speed_ = hasSpeed_ ? speed : 1;
  double size = scene->domain.height();
  frontalArea_ = size * scene->domain.extent<3>().z;
  double area = frontalArea_;
  if (!bodies_.empty()) {
    Shape first = bodies_[0]->shape.atTime(0);
    if (D == 3) area = frontalArea_ = frontalAreaOf(first, scene->domain, axis_);
    const bool isAirfoil = first.kind == ShapeKind::airfoil;
    if (isAirfoil) {
      first.axis = {1, 0};
      first.axes = {};
      if (D == 3) area = frontalAreaOf(first, scene->domain, kY);
    }
    const Bounds<3> bounds = boundsInCells<3>(first, 1, 0);
    const Vec3 span = bounds.high - bounds.low;
    size = D == 2 || isAirfoil ? breadthOf(first, isAirfoil ? 1 : axis_)
                               : std::min(span[(axis_ + 1) % 3], span[(axis_ + 2) % 3]);
    size = std::max(size, scene->cellWidth);
  }
  length_ = scene->scales.length.value_or(size);
  area_ = D == 2 ? length_ : scene->scales.area.value_or(std::max(area, std::pow(scene->cellWidth, 2)));
}

template <int D>
void Gauges<D>::updateLoads(std::size_t solids, bool withTorques) {
  findLoads(*flow_, friction_, std::span(loads_).first(solids), withTorques);
  for (std::size_t k = 0; k < solids; ++k) {
    for (int axis = 0; axis < D; ++axis) {
      if (flow_->isFluxForm) loads_[k].pressure[axis] += density_ * swept.force(k, axis);
      if (applied.empty()) continue;
      loads_[k].pressure[axis] += applied[k].pressure[axis];
      loads_[k].viscous[axis] = applied[k].viscous[axis];
    }
  }
}

template <int D>
void Gauges<D>::noteAppliedLoads(const std::function<void()>& correctPressure) {
  applied.resize(flow_->solids.areMoving() ? bodies_.size() : 0);
  findLoads(*flow_, friction_, applied);
  correctPressure();
  findLoads(*flow_, 0, std::span(loads_).first(applied.size()));
  for (std::size_t k = 0; k < applied.size(); ++k) {
    for (int axis = 0; axis < D; ++axis) applied[k].pressure[axis] -= loads_[k].pressure[axis];
  }
}

template <int D>
std::span<const Load<D>> Gauges<D>::loads() {
  updateLoads(loads_.size(), /*withTorques=*/false);
  return loads_;
}

template <int D>
void Gauges<D>::followShedding(double time) {
  if (bodies_.empty() || !hasSpeed_) return;
  updateLoads(1, /*withTorques=*/false);
  shedding.add(time, downstream_ * coefficientOf(loads_[0].total(axis_)), coefficientOf(loads_[0].total(liftAxis())));
}

template <int D>
std::optional<Side> Gauges<D>::heatedSide() const {
  for (int axis = 0; axis < D; ++axis) {
    const Side low = lowSide(axis);
    const auto isHeld = [&](Side side) {
      const auto holds = [](const SideFormulas& stretch) { return stretch.fluid["temperature"] != nullptr; };
      return !flow_->fluid.domain.letsFluidIn(side) && std::ranges::all_of(flow_->scene->sides[side], holds);
    };
    if (isHeld(low) && isHeld(opposite(low))) return low;
  }
  return std::nullopt;
}

template <int D>
double Gauges<D>::temperatureOf(Side side) const {
  return readWall(flow_->fluid["temperature"], flow_->fluid.domain, side).temperature;
}

template <int D>
double Gauges<D>::rayleigh() const {
  const std::optional<Side> low = heatedSide();
  const double damping = viscosity_ * flow_->scene->value("diffusivity");
  if (!low || damping == 0) return 0;

  return flow_->scene->value("expansion") * std::abs(temperatureOf(*low) - temperatureOf(opposite(*low))) *
         std::pow(length_, 3) / damping;
}

template <int D>
bool Gauges<D>::isHeatedFromAbove() const {
  return heatedSide() == kBottom && temperatureOf(kTop) > temperatureOf(kBottom);
}

template <int D>
void Gauges<D>::measure(Measures& measures) {
  if (hasSpeed_ && viscosity_ > 0) measures.push_back({"reynolds", reynolds()});
  if (const std::optional<Side> side = heatedSide()) {
    const Domain& domain = flow_->fluid.domain;
    const HeldWall low = readWall(flow_->fluid["temperature"], domain, *side);
    const HeldWall high = readWall(flow_->fluid["temperature"], domain, opposite(*side));
    // Over what conduction alone would carry.
    const double conducted = (low.temperature - high.temperature) / domain.extent<D>()[axisOf(*side)];
    measures.push_back({"rayleigh", rayleigh()});
    measures.push_back({"nusselt", conducted != 0 ? (low.gradient - high.gradient) / 2 / conducted : 0});
  }
  if (!bodies_.empty()) measureSolids(measures);
  for (const Side side : kSides<D>) {
    if (reportsWall(side)) measureWall(side, measures);
  }
}

// A solid that is named after a side keeps the name.
template <int D>
bool Gauges<D>::reportsWall(Side side) const {
  const Stretches<SideKind>& kinds = flow_->fluid.domain.sides[side];
  return (kinds.has(SideKind::freeSlip) || kinds.has(SideKind::noSlip)) &&
         std::ranges::count(bodies_, kSideNames[side], &Item::name) == 0;
}

template <int D>
void Gauges<D>::measureWall(Side side, Measures& measures) const {
  Load<D> load;
  const double face = timesCell<D - 1>(1, flow_->scene->cellWidth);
  for (const Stress& stress : stressesOn(*flow_, side, friction_)) {
    load.pressure[axisOf(side)] += (isLow(side) ? -1.0 : 1.0) * stress.pressure * face;
    load.viscous[axisAlong(side)] += stress.shear * face;
    if (D == 3) load.viscous[secondAxisAlong(side)] += stress.secondShear * face;
  }
  reportForces(kSideNames[side] + "_", load, measures);
}

template <int D>
void Gauges<D>::addSurfaces(State& state) const {
  const auto add = [&](const std::string& name, const std::function<std::vector<Stress>()>& find) {
    state.add({"surface_" + name, [=, this] {
                 Array rows{{0, 4}, {}};
                 const auto scale = static_cast<float>(coefficientOf(area_));
                 for (const auto& [point, pressure, shear, second] : find()) {
                   rows.data.insert(rows.data.end(), {point.x, point.y, scale * pressure, scale * shear});
                   ++rows.shape[0];
                 }
                 return rows;
               }});
  };
  for (std::size_t k = 0; k < bodies_.size(); ++k)
    add(bodies_[k]->name, [=, this] { return stressesOn(*flow_, flow_->solids.bodies()[k], friction_); });
  for (const Side side : kSides<D>) {
    // In 3D, the line of cells along the middle of the wall.
    const auto alongMiddle = [=, this] {
      const std::vector<Stress> all = stressesOn(*flow_, side, friction_);
      const int cells = flow_->fluid.velocity[kX].cells()[axisAlong(side)];
      const auto first = all.begin() + std::ssize(all) / cells / 2 * cells;
      return std::vector(first, first + cells);
    };
    if (reportsWall(side)) add(kSideNames[side], alongMiddle);
  }
}

template <int D>
void Gauges<D>::measureSolids(Measures& measures) {
  const Domain& domain = flow_->fluid.domain;
  updateLoads(loads_.size(), /*withTorques=*/true);
  const auto addCoefficients = [&](const std::string& prefix, const Load<D>& load) {
    measures.push_back({prefix + "drag_coefficient", downstream_ * coefficientOf(load.total(axis_))});
    measures.push_back({prefix + "lift_coefficient", coefficientOf(load.total(liftAxis()))});
    if (D == 3) measures.push_back({prefix + "side_coefficient", coefficientOf(load.total(3 - axis_ - liftAxis()))});
  };
  addCoefficients("", loads_[0]);
  if (D == 3) measures.push_back({"reference_area", area_, Unit::area});
  const Vec3 box = domain.extent<3>();
  const double blockage = D == 2 ? breadthOf(bodies_[0]->shape.atTime(0), axis_) / box[liftAxis()]
                                 : frontalArea_ * box[axis_] / box.x / box.y / box.z;
  if (hasSpeed_) {
    const Shedding::Summary cycles = shedding.summary();
    measures.insert(measures.end(), {{"strouhal", cycles.cycles > 0 ? length_ / speed_ / cycles.period : 0},
                                     {"strouhal_cycles", static_cast<double>(cycles.cycles)},
                                     {"drag_mean", cycles.meanDrag},
                                     {"drag_peak", cycles.peakDrag},
                                     {"lift_peak", cycles.peakLift},
                                     {"cells_per_diameter", length_ / flow_->scene->cellWidth},
                                     {"blockage", blockage}});
  }
  for (std::size_t k = 0; k < bodies_.size(); ++k) {
    const std::string prefix = bodies_[k]->name + "_";
    const Load<D>& load = loads_[k];
    if (bodies_.size() > 1) addCoefficients(prefix, load);
    reportForces(prefix, load, measures);
    for (int way = D; way < kWays<D>; ++way)
      measures.push_back({prefix + (D == 2 ? "torque" : std::format("torque_{}", kAxisNames[way - D])), load.total(way),
                          Unit::torque});
    if (bodies_[k]->fluid["temperature"])
      measures.push_back({prefix + "heat_flow", load.heat * flow_->scene->value("diffusivity")});
  }
}

// Only where a stream passes the solids: in still fluid their forces need no viscosity and no run-up.
template <int D>
std::string Gauges<D>::forceWarning() const {
  const Scene& scene = *flow_->scene;
  const auto moves = [](const Item* body) { return body->shape.variesInTime(); };
  const bool hasStream = hasSpeed_ || scene.initial["u"] || scene.initial["v"] || scene.initial["w"] ||
                         std::ranges::any_of(bodies_, moves);
  if (bodies_.empty() || !hasStream) return "";
  if (viscosity_ == 0 && !scene.hasLiquid())
    return "With no viscosity, the drag and lift on a solid come from the grid's errors, and no finer grid mends them. "
           "To measure them, set viscosity, and advection=flux.";
  if (flow_->clock.step == 0 && flow_->time > 0)
    return "The forces on a solid in the first step are the jolt of a sudden start, which grows as dt shrinks. Run for "
           "longer.";
  if (!flow_->isFluxForm && !scene.hasLiquid() && reynolds() == 0)
    return "The forces on a solid leave out the momentum that this advection scheme loses beside it. To measure them, "
           "set advection=flux.";
  return "";
}

// A boundary layer is about L / sqrt(Re) thick, or L / Ra^(1/4) beside a heated wall, and needs a cell or more.
template <int D>
std::string Gauges<D>::warning() const {
  if (reynolds() == 0 && rayleigh() == 0) return "";
  const FlowSettings flow = flow_->scene->read(flowTable());
  const double cells = length_ / flow_->scene->cellWidth;
  // A liquid has no flux form, and its particles add little viscosity only up to a cell's Reynolds number of 2.
  const double needed = std::max({6.0, std::sqrt(reynolds()), flow_->scene->hasLiquid() ? reynolds() / 2 : 0,
                                  isHeatedFromAbove() ? 0 : 2 * std::pow(rayleigh(), 0.25)});
  std::string cause;
  if (cells < needed)
    cause = std::format("its boundary layers need a resolution of about {:.0f}",
                        std::ceil(flow.resolution * needed / cells));
  if (flow.solids == SolidCells::voxel && !bodies_.empty()) cause = "voxels give the solid a rough outline";
  if (flow.confinement > 0) cause = "vorticity confinement adds energy";
  if (flow.drag > 0) cause = "velocity decay adds friction";
  if (flow.advection != AdvectionScheme::flux && !flow_->scene->hasLiquid())
    cause = "this advection scheme adds viscosity of its own, as the flux form does not";
  if (!flow.selfAdvection || !flow.project || skipsAnyStage(*flow_->scene))
    cause = "part of the equations is switched off";
  return cause.empty()
             ? ""
             : std::format("The stated {} number is not true: {}.", reynolds() > 0 ? "Reynolds" : "Rayleigh", cause);
}

template class Gauges<2>;
template class Gauges<3>;

}  // namespace eddy
