// The solver of "Real-Time Fluid Dynamics for Games" (Stam 2003), with every field at the centres of cells.
#include "engines/stam/stam_engine.hpp"

#include <map>

#include "engines/drawing.hpp"
#include "engines/flow_fields.hpp"
#include "engines/stam/stam_settings.hpp"
#include "numerics/diffusion.hpp"
#include "numerics/fields.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy::stam {
namespace {

struct Sandbox : Flow<2> {
  Sandbox(const ScenePtr& start, ThreadPool& threads);

  StamSettings stam{};
  ProjectionSettings solver;
  Velocity<2> faces;
  // Each only while its rate is above zero.
  std::map<Diffused, Diffusion> diffusions;
};

void assemble(Sandbox& flow) {
  flow.projection->assemble();
  for (const Diffused quantity : {Diffused::dye, Diffused::u, Diffused::v}) {
    const float rate = quantity == Diffused::dye ? flow.stam.diffusion : flow.settings.viscosity;
    if (rate == 0) {
      flow.diffusions.erase(quantity);
      continue;
    }
    const float strength = rate * flow.dt / (flow.fluid.domain.dx * flow.fluid.domain.dx);
    Diffusion& diffusion = flow.diffusions.try_emplace(quantity, flow.work, quantity).first->second;
    diffusion.assemble(flow.obstacles(), strength, flow.stam.edges == Edges::noSlip);
  }
}

void addSources(Sandbox& flow) {
  if (moveSolids(flow)) assemble(flow);
  applySources(flow);
}

void addForces(Sandbox& flow) { applyForces(flow, flow.dt); }

void diffuse(Sandbox& flow) {
  flow.fluid.forEach([&](const FieldSpec& field, Grid<2>& grid) {
    const auto found =
        flow.diffusions.find(field.isScalar() ? Diffused::dye : (field.name == "u" ? Diffused::u : Diffused::v));
    if (found != flow.diffusions.end()) found->second.apply(grid, flow.stam.relaxation, flow.stam.diffusionIterations);
  });
}

// A solid's face takes the solid's velocity, which is the same as reflecting the fluid's in it.
void averageOntoFaces(const Flow<2>& flow, Velocity<2>& faces) {
  for (int axis = 0; axis < 2; ++axis)
    assign(flow.pool, faces[axis],
           [centres = SiteReader(flow.fluid.velocity[axis], faceOf(axis))](const Quad& q) { return centres[q]; });
}

// Stam's central differences are those of a staggered grid whose faces hold the mean of the centres beside them. The
// pressure cures the faces exactly, but the centres get only the mean of that cure, so some divergence is left.
void project(Sandbox& flow) {
  averageOntoFaces(flow, flow.faces);
  solveForPressure(flow, flow.faces, flow.dt, flow.solver);
}

void correctCentres(Sandbox& flow) {
  for (Grid<2>& component : flow.faces) clear(flow.pool, component);
  flow.projection->subtractGradient(flow.faces, flow.pressure(), flow.dt / flow.fluid.domain.dx);
  for (int axis = 0; axis < 2; ++axis) addScaled(flow.pool, flow.fluid.velocity[axis], 1, flow.faces[axis]);
}

const Stages<Sandbox> kStep{
    {"sources", addSources},
    {"forces", addForces, kVelocity},
    {"diffuse", diffuse},
    {"pre-project", project, kVelocity, [](const Sandbox& flow) { return flow.stam.projectFirst; }, correctCentres},
    {"advect", advectOnGrid<2>},
    {"project", project, kVelocity, [](const Sandbox& flow) { return flow.settings.project; }, correctCentres},
};

void applyScene(Sandbox& flow, const ScenePtr& scene) {
  adoptScene(flow, scene);
  flow.stam = scene->read(stamTable());
  flow.solver = scene->read(projectionTable());
  flow.solver.warmStart = false;
  assemble(flow);
}

Step stepOf(Sandbox& flow) {
  return stepWith(flow, bindStages(kStep, flow, *flow.scene), [&flow] { correctCentres(flow); });
}

State stateOf(Sandbox& flow) {
  return listState(flow, [&flow] { assemble(flow); });
}

Sandbox::Sandbox(const ScenePtr& start, ThreadPool& threads)
    : Flow(start, threads, stamDomain(*start), /*isStaggered=*/false), faces(fluid.domain) {
  projection = std::make_unique<Projection<2>>(pool, obstacles());
  computeDivergence = [this](Grid<2>& out) {
    Lease means = work.leaseVectors(/*isStaggered=*/true);
    averageOntoFaces(*this, means);
    projection->computeOutflow(means, dt / fluid.domain.dx, out);
  };
  applyScene(*this, start);
}

}  // namespace
}  // namespace eddy::stam

namespace eddy {

std::unique_ptr<Engine> createStam(const ScenePtr& scene, ThreadPool& pool) {
  return std::make_unique<EngineOf<stam::Sandbox>>(scene, pool);
}

EngineSchema stamSchema() {
  EngineSchema schema{"stam", "Stam's sandbox",
                      parametersOf(flowTable(), projectionTable(), stamTable(), viewTable(), pageTable(), toolTable())};
  schema.roles = {Role::solid, Role::source, Role::force, Role::probe, Role::rake};
  schema.sides = kEverySideKind;
  addSkips(schema.parameters, {"sources", "forces", "diffuse", "advect"});
  schema.drop({"warm_start", "solids", "tiles", "markers", "look"});
  schema.keepChoices("tool", {"swirl", "smoke", "push", "wall", "erase", "move", "inspect"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "forward"});
  schema.named("advection").help += " Forward scatter hands each cell's value on to where it is going.";
  schema.addFields(kFields, {"temperature", "fuel"});
  schema.setDefault("advection", "semi-lagrangian");
  schema.setDefault("backtrace", "euler");
  schema.setDefault("iterations", "20");
  return schema;
}

}  // namespace eddy
