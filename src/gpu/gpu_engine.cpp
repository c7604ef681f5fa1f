#include "gpu/gpu_engine.hpp"

#include <cmath>

#include <utility>
#include "gpu/relaxation.hpp"
#include "numerics/brush.hpp"
#include "numerics/distance.hpp"
#include "numerics/periodic.hpp"

namespace eddy::gpu {

const Stages<GpuEngine> GpuEngine::kStep{
    {"sources", &GpuEngine::addSources},
    {"forces", &GpuEngine::addForces},
    {"diffuse", &GpuEngine::diffuse},
    {"pre-project", &GpuEngine::project, kVelocity, [](const GpuEngine& gpu) { return gpu.settings_.projectFirst; }},
    {"advect", &GpuEngine::advect},
    {"project", &GpuEngine::project, kVelocity, [](const GpuEngine& gpu) { return gpu.flow_.project; }},
};

GpuEngine::GpuEngine(const ScenePtr& scene, Device& device, ThreadPool& pool)
    : device_(&device),
      pool_(&pool),
      domain_(stamDomain(*scene)),
      flow_(scene->read(flowTable())),
      settings_(scene->read(stamTable())),
      slabs_(domain_),
      solids_(pool, domain_),
      solver_(device, slabs_, domain_),
      velocity_(domain_.nx, domain_.ny, 2, Quantity::velocity),
      dye_(settings_.dyeScale * domain_.nx, settings_.dyeScale * domain_.ny, 4, Quantity::dye, settings_.dyeScale),
      velocityWork_(domain_.nx, domain_.ny, 2, Quantity::plain),
      dyeWork_(dye_.nx(), dye_.ny(), 4, Quantity::plain, dye_.detail()),
      derived_(domain_.nx, domain_.ny, 1, Quantity::plain) {
  assemble();
  retune(scene);
  Item everywhere;
  everywhere.fluid = scene->initial;
  for (Slab* slab : {&velocity_, &dye_}) {
    Stamp initial;
    if (Stamp::affects(everywhere, *slab)) initial.assemble(everywhere, domain_, *slab, 0, flow_.dt);
    initial.apply(device, slabs_, *slab);
  }
}

void GpuEngine::addSources() {
  time_ = clock_.time + flow_.dt;
  if (solids_.advance(clock_.time, flow_.dt)) assemble();
  uploadInflows(slabs_, *scene_, dye_.detail(), clock_.time);
  applyItems(Role::source);
}

void GpuEngine::applyItems(Role role) {
  // Decay rides on the first pass over the dye.
  float fade = role == Role::source ? std::exp(-flow_.decay * flow_.dt) : 1;
  for (auto& [item, slab, stamp] : stamps_) {
    if (item->role != role) continue;
    if (item->variesInTime()) stamp.assemble(*item, domain_, *slab, clock_.time, flow_.dt);
    stamp.apply(*device_, slabs_, *slab, slab == &dye_ ? std::exchange(fade, 1) : 1);
  }
  if (fade != 1) blank_.apply(*device_, slabs_, dye_, fade);
}

void GpuEngine::derive(bool wantsCurl, float factor, Slab& result) {
  slabs_.run(
      device_->derive.use().set("velocity", velocity_.texture()).set("wantsCurl", wantsCurl).set("factor", factor),
      result);
}

void GpuEngine::addForces() {
  if (flow_.confinement > 0) derive(/*wantsCurl=*/true, 1 / domain_.dx, derived_);
  slabs_.run(device_->forces.use()
                 .set("velocity", velocity_.texture())
                 .set("vorticity", derived_.texture())
                 .set("dye", dye_.texture())
                 .set("dyeDetail", dye_.detail())
                 .set("confinement", flow_.confinementInUse() * domain_.dx * flow_.dt)
                 .set("fade", std::exp(-flow_.drag * flow_.dt))
                 .set("buoyancy", flow_.buoyancy * flow_.dt),
             velocity_);
  applyItems(Role::force);
}

void GpuEngine::diffuse() {
  if (flow_.viscosity > 0) diffuseSlab(velocity_, velocityWork_, flow_.viscosity);
  if (settings_.diffusion == 0) return;
  diffuseSlab(dye_, dyeWork_, settings_.diffusion);
  const gl::Texture& before = totalBefore_.of(device_->sum, dyeWork_.texture(), Slab::kHalo);
  const gl::Texture& after = totalAfter_.of(device_->sum, dye_.texture(), Slab::kHalo);
  slabs_.run(device_->rescale.use().set("source", dye_.texture()).set("totalBefore", before).set("totalAfter", after),
             dye_);
}

void GpuEngine::diffuseSlab(Slab& slab, Slab& work, float rate) {
  // The field as it was becomes both the right-hand side and the first guess.
  slab.swapValues(work);
  const float dx = domain_.dx / static_cast<float>(slab.detail());
  forEachRelaxation(settings_.relaxation, settings_.diffusionIterations, [&](Vec2 weights, bool isFirst) {
    gl::Program& program = device_->diffuse.use()
                               .set("strength", rate * flow_.dt / (dx * dx))
                               .set("solidsGrip", settings_.edges == Edges::noSlip);
    relax(slabs_, program, work, isFirst ? work : slab, slab, weights);
  });
}

void GpuEngine::advect() {
  carry(dye_, dyeWork_, flow_.method());
  if (flow_.selfAdvection) carry(velocity_, velocityWork_, flow_.velocityMethod());
}

void GpuEngine::carry(Slab& slab, Slab& work, AdvectionMethod method) {
  const bool isMacCormack = method.scheme == AdvectionScheme::macCormack;
  const auto pass = [&](bool corrects, Slab& target) {
    slabs_.run(device_->advect.use()
                   .set("velocity", velocity_.texture())
                   .set("source", slab.texture())
                   .set("predicted", work.texture())
                   .set("corrects", corrects)
                   .set("needsArrival", isMacCormack)
                   .set("backtrace", static_cast<int>(method.backtrace))
                   .set("interpolation", static_cast<int>(method.interpolation))
                   .set("filtersInHardware", settings_.sampling == Sampling::hardware)
                   .set("cellsPerSpeed", flow_.dt / domain_.dx * static_cast<float>(slab.detail())),
               target);
  };
  if (isMacCormack) pass(false, work);
  pass(isMacCormack, slab);
}

// Scaled so that the solution is the pressure itself.
void GpuEngine::project() {
  derive(/*wantsCurl=*/false, -domain_.dx / flow_.dt, solver_.rightHandSide());
  const bool isMultigrid = solverSettings_.method == SolverMethod::multigrid;
  pressureIterations_ =
      isMultigrid ? std::min(settings_.cycles, solverSettings_.iterations) : solverSettings_.iterations;
  const std::int64_t texelsBefore = slabs_.texelsWritten();
  solver_.solve(solverSettings_.method, pressureIterations_);
  pressureTexels_ = slabs_.texelsWritten() - texelsBefore;
  slabs_.run(device_->gradient.use()
                 .set("velocity", velocity_.texture())
                 .set("pressure", solver_.solution().texture())
                 .set("factor", flow_.dt / domain_.dx),
             velocity_);
}

// Testing for infinities would need a read-back, so `measure` does that.
Step GpuEngine::step() {
  return {bindStages(kStep, *this, *scene_), [this](const Clock& clock) { clock_ = clock; },
          [](Changes) { return true; }};
}

void GpuEngine::assemble() {
  uploadSolids(slabs_, solids_.obstacles());
  solver_.assemble(*pool_, solids_.obstacles());
}

void GpuEngine::retune(const ScenePtr& scene) {
  retunedAt_ = clock_.step;
  scene_ = scene;
  flow_ = scene_->read(flowTable());
  settings_ = scene_->read(stamTable());
  solverSettings_ = static_cast<SolverSettings>(scene_->read(projectionTable()));
  if (!canFilterFloats()) settings_.sampling = Sampling::manual;
  uploadInflows(slabs_, *scene_, dye_.detail(), time_);
  if (solids_.adopt(scene_, /*asVoxels=*/true, time_, time_ > 0)) {
    assemble();
    for (Slab* slab : {&velocity_, &dye_}) blank_.apply(*device_, slabs_, *slab);
  }
  stamps_.clear();
  for (const Item& item : scene_->items) {
    for (Slab* slab : {&velocity_, &dye_}) {
      if (!Stamp::affects(item, *slab)) continue;
      ItemStamp& added = stamps_.emplace_back();
      added.item = &item;
      added.slab = slab;
      added.stamp.assemble(item, domain_, *slab, time_, flow_.dt);
    }
  }
}

void GpuEngine::stroke(const Stroke& stroke) {
  forEachPeriodicShift(domain_, stroke.from, [&](Vec2 shift) {
    for (Slab* slab : {&velocity_, &dye_}) {
      const float perLength = static_cast<float>(slab->detail()) / domain_.dx;
      const Brush<2> brush(perLength * (stroke.from + shift), perLength * (stroke.to + shift),
                           perLength * stroke.radius);
      const float smoke = stroke.sweptSmoke + stroke.heldSmoke * brush.weight();
      const Float4 amount = slab == &dye_ ? smoke * Float4{stroke.color.red, stroke.color.green, stroke.color.blue, 1}
                                          : Float4{stroke.velocity.x, stroke.velocity.y};
      if (all(amount == 0.0F)) continue;
      slabs_.run(device_->brush.use()
                     .set("source", slab->texture())
                     .set("from", brush.from())
                     .set("direction", brush.direction())
                     .set("radius", brush.radius())
                     .set("lengthInRadii", brush.lengthInRadii())
                     .set("amount", amount),
                 *slab);
    }
  });
}

}  // namespace eddy::gpu
