#include "engines/mac/staggered.hpp"

#include "engines/mac/body_forces.hpp"
#include "numerics/fields.hpp"
#include "numerics/stokes.hpp"

namespace eddy {

namespace {

// Of viscosity dt / dx^2. Above it, viscosity and pressure that take turns need many steps to agree.
constexpr float kCreeping = 8;
// The growth in a step of what the last pressure leaves unbalanced, beyond which it counts as a sudden change.
constexpr float kSuddenGrowth = 4;

// Viscosity must see the pressure, or it would act on a flow that the projection is about to undo. The last step's will
// do, except at the start and after a sudden change.
void applyExpectedPressure(Staggered& flow, float dt) {
  Velocity<2>& velocity = flow.fluid.velocity;
  flow.projection->applyLastPressure(velocity, dt);
  const float imbalance =
      flow.projection->computeOutflow(velocity, dt / flow.fluid.domain.dx, flow.projection->excess());
  if (imbalance > kSuddenGrowth * std::exchange(flow.lastImbalance, imbalance)) {
    ProjectionSettings settings = flow.solver;
    settings.isGuessApplied = true;
    flow.projection->apply(velocity, dt, settings);
  }
  fillVelocityHalo(flow);
}

ViscousProblem viscousProblemOf(Staggered& flow, float dt) {
  return {flow.obstacles(),        flow.medium(),
          *flow.projection,        {&flow.diffusions.at("u"), &flow.diffusions.at("v")},
          flow.settings.viscosity, dt};
}

}  // namespace

Staggered::Staggered(const ScenePtr& start, ThreadPool& threads)
    : Flow(start, threads, start->domain, /*isStaggered=*/true), transfer(work, obstacles()), gauges(*this) {
  projection = std::make_unique<Projection<2>>(pool, obstacles());
  projection->couple(solids.coupling());
  computeDivergence = [this](Grid<2>& out) { projection->computeOutflow(fluid.velocity, dt / fluid.domain.dx, out); };
}

bool adoptStaggered(Staggered& flow, const ScenePtr& scene) {
  const bool solidsChanged = adoptScene(flow, scene);
  flow.mac = scene->read(macTable());
  // The solver takes the larger viscosity, and a mixture gives each fluid its share.
  if (scene->hasAir() && !skips(*scene, "diffuse"))
    flow.settings.viscosity = std::max(flow.settings.viscosity, flow.mac.airViscosity);
  flow.gravity = scene->gravity();
  flow.hasForces = !skips(*scene, "forces");
  flow.projection->setDensity(flow.mac.density);
  flow.solver = scene->read(projectionTable());
  if (relaxesWithBodies(flow)) flow.solver.method = SolverMethod::multigrid;
  flow.fluid.forEach([&](const FieldSpec& field, const Grid<2>& grid) {
    if (field.isScalar() ? field.name == "temperature" && heatDiffuses(flow) : isViscous(flow)) {
      flow.diffusions.try_emplace(field.name, flow.pool, flow.fluid.domain, grid.site(),
                                  flow.sides.rulesFor(field.name));
    } else {
      flow.diffusions.erase(field.name);
    }
  });
  const float dx = flow.fluid.domain.dx;
  // Fractions go by the parts of a step, and see to this themselves.
  flow.couplesPressure = isViscous(flow) && !scene->usesFractions() &&
                         (scene->hasLiquid() || flow.settings.viscosity * flow.settings.dt > kCreeping * dx * dx);
  if (flow.couplesPressure) flow.work.reserve(kStokesGrids);
  flow.gauges.adopt(scene);
  return solidsChanged;
}

bool relaxesWithBodies(const Staggered& flow) {
  const SolverMethod method = flow.scene->read(projectionTable()).method;
  return !flow.solids.free().all.empty() && (method == SolverMethod::gaussSeidel || method == SolverMethod::jacobi);
}

void assemble(Staggered& flow) {
  // A checkpoint may be from before a body was dropped.
  if (flow.gauges.solids() != flow.solids.firstTap()) flow.gauges.adopt(flow.scene);
  flow.projection->assemble();
  for (auto& [field, diffusion] : flow.diffusions) diffusion.forgetSolids();
}

void solveConduction(Staggered& flow, const Grid<2>& guess, Bdf2 bdf2) {
  const DiffusionLinks links(flow.obstacles(), Site::centre, flow.solids.heldValues("temperature"), flow.medium());
  flow.diffusions.at("temperature")
      .apply(flow.fluid["temperature"], guess, links, double{flow.heat.diffusivity} * bdf2.factor() * flow.dt);
}

void solveViscosity(Staggered& flow, const Velocity<2>& guess, Bdf2 bdf2) {
  const float dt = bdf2.factor() * flow.dt;
  const ViscousProblem problem = viscousProblemOf(flow, dt);
  prepareBodies(flow, bdf2);
  BodyCoupling& bodies = flow.solids.coupling();
  if (flow.couplesPressure) {
    flow.stokesIterations =
        solveStokes(flow.work, {problem, flow.settings.project, bodies.any() ? &bodies : nullptr}, flow.fluid.velocity);
    return;
  }
  if (flow.mixture != nullptr) {
    ViscousStress(flow.work, problem).diffuse(flow.fluid.velocity);
  } else {
    if (flow.settings.project) applyExpectedPressure(flow, dt);
    for (int axis = 0; axis < 2; ++axis)
      problem.diffusions[axis]->apply(flow.fluid.velocity[axis], guess[axis], {flow.obstacles(), faceOf(axis)},
                                      problem.viscosity * dt);
  }
  if (!bodies.any()) return;
  fillVelocityHalo(flow);
  bodies.drag(flow.fluid.velocity, problem.viscosity * dt);
}

void solvePressure(Staggered& flow, Bdf2 bdf2) {
  const float factor = bdf2.factor();
  prepareBodies(flow, bdf2);
  flow.lastSolve = {};
  if (!flow.settings.project) return;
  ProjectionSettings settings = flow.solver;
  settings.tolerance *= factor;
  settings.isGuessApplied = isViscous(flow);
  // A pressure that waited until the tolerance was broken would make the forces jump.
  settings.fewestIterations = flow.isFluxForm || isViscous(flow) || flow.solids.coupling().any() ? 1 : 0;
  if (isViscous(flow)) {
    flow.gauges.noteAppliedLoads([&flow] {
      if (!flow.couplesPressure) flow.projection->addViscousPressure(flow.fluid.velocity, flow.settings.viscosity);
    });
  }
  solveForPressure(flow, flow.fluid.velocity, factor * flow.dt, settings);
}

void finishSolve(Staggered& flow) {
  finishBodies(flow);
  flow.gauges.followShedding(flow.time);
}

void addGravity(Staggered& flow) {
  for (int axis = 0; axis < 2; ++axis) {
    if (flow.gravity[axis] == 0) continue;
    Grid<2>& faces = flow.fluid.velocity[axis];
    assign(flow.pool, faces,
           [u = faces.reader(), kick = flow.dt * flow.gravity[axis]](const Quad& q) { return u[q] + kick; });
  }
}

// A sliver, which a solid nearly closes, has no velocity worth spreading.
void extendIntoAir(Staggered& flow, int layers, int straightLayers) {
  for (int axis = 0; axis < 2; ++axis) {
    Grid<2>& faces = flow.fluid.velocity[axis];
    const GridReader u = faces.reader();
    const GridReader wet = flow.projection->faceCoefficients()[axis].reader();
    const GridReader open = flow.obstacles().any() ? flow.obstacles().open[axis].reader() : wet;
    Lease extended = flow.work.lease(faces.site());
    assign(flow.pool, extended,
           [=](const Quad& q) { return ((wet[q] > 0.0F) & (open[q] > kSliverFace)) ? u[q] : splat(kUnknown); });
    flow.transfer.extrapolate(extended, layers, straightLayers);
    assign(flow.pool, faces, [=, air = extended.reader()](const Quad& q) { return wet[q] > 0.0F ? u[q] : air[q]; });
  }
}

void extendIntoSolids(Staggered& flow) {
  flow.transfer.extendIntoSolids(flow.fluid.velocity);
  fillVelocityHalo(flow);
}

// It is carried into solids and along walls as the later one will be, or their difference would brake the particles
// once a step. Across a wall it keeps what the particles gave it, and the change then stops them.
void rememberVelocity(Staggered& flow, Velocity<2>& before) {
  copy(flow.pool, flow.fluid.velocity, before);
  flow.transfer.extendIntoSolids(before);
  for (int axis = 0; axis < 2; ++axis) {
    EdgeRules edges = flow.sides.rulesFor(axis == kX ? "u" : "v");
    for (const Side across : {lowSide(axis), opposite(lowSide(axis))})
      edges[across] = neutralEdges(flow.fluid.domain)[across];
    fillHalo(before[axis], edges);
  }
}

void updateScalars(Staggered& flow, Particles& particles, int firstColumn, Fluid& before) {
  const float fade = std::exp(-flow.settings.decay * flow.dt);
  for (int column = firstColumn; auto& [spec, grid] : before.scalars) {
    // Decay is in proportion to each particle's own smoke, which no change on the grid could say.
    if (fade != 1 && spec->key() == "smoke") {
      particles.forEachFour(flow.pool, [=, values = particles[column]](int first) {
        store(values + first, fade * load(values + first));
      });
      scale(flow.pool, grid, fade);
    }
    fillHalo(grid, neutralEdges(flow.fluid.domain));
    // The heat that a wall has given must all reach the particles beside it.
    if (spec->atWalls == AtWalls::held) fillHalo(flow.fluid[spec->name], neutralEdges(flow.fluid.domain));
    flow.transfer.updateScalar(particles, column++, flow.fluid[spec->name], grid, flow.diffusions.contains(spec->name));
  }
}

void addParticles(State& state, Staggered& flow, Particles& particles, Fluid& before) {
  before.forEach([&](const FieldSpec& field, Grid<2>& grid) {
    state.add({.name = "last_" + std::string(field.name),
               .read = [&grid] { return toArray(grid, grid.samples()); },
               .isForStages = true});
  });
  constexpr int kColumns = Particles::kFirstExtra + 1;
  const auto unitOf = [dx = flow.fluid.domain.dx](int column) { return column < Particles::kU ? dx : 1; };
  const auto read = [&particles, unitOf] {
    Array rows{{particles.count(), kColumns}, {}};
    for (int n = 0; n < kColumns * particles.count(); ++n)
      rows.data.push_back(particles[n % kColumns][n / kColumns] * unitOf(n % kColumns));
    return rows;
  };
  const auto write = [&flow, &particles, unitOf](std::span<const float> data) {
    for (int n = 0; n < std::ssize(data); ++n) particles[n % kColumns][n / kColumns] = data[n] / unitOf(n % kColumns);
    particles.forEachFour(flow.pool, [&](int first) { particles.moveFour(first, particles.positions(first), Int4{}); });
  };
  const auto hash = [&particles](StateHash& sum) {
    for (int column = 0; column < particles.columns(); ++column) sum.add(particles.values(column));
  };
  state.add({"particles", read, write, hash, [&particles](Snapshot& snapshot) { snapshot.keep(particles); }});
}

}  // namespace eddy
