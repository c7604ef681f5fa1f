// What makes an engine of the smoke's two methods: which one runs, and what each adds to the state and the picture.
#include "engines/drawing.hpp"
#include "engines/flow_fields.hpp"
#include "engines/mac/body_forces.hpp"
#include "engines/mac/smoke.hpp"

namespace eddy {

Smoke::Smoke(const ScenePtr& start, ThreadPool& threads) : Staggered(start, threads) { applyScene(*this, start); }

void applyScene(Smoke& flow, const ScenePtr& scene) {
  if (adoptStaggered(flow, scene)) assemble(flow);
  if (scene->carries("fuel")) {
    if (!flow.fire) flow.fire = std::make_unique<Fire>(flow.fluid.domain);
    flow.fire->settings = scene->read(fireTable());
    flow.projection->setSwelling(skips(*scene, "burn") ? nullptr : &flow.fire->swelling);
  }
  if (!flow.settings.usesParticles()) flow.particles.reset();
  if (flow.settings.usesParticles() && !flow.particles) flow.particles = std::make_unique<SmokeParticles>(flow);
  if (flow.particles) flow.particles->particles.setAffine(flow.settings.advection == AdvectionScheme::apic);
  if (!flow.isFluxForm) flow.history.reset();
  if (flow.isFluxForm && !flow.history) flow.history = std::make_unique<FluxHistory>(flow);
  if (flow.isFluxForm) flow.work.reserve(flux_form::kWorkGrids);
}

Step stepOf(Smoke& flow) {
  Step step = stepWith(flow, bindStages(flow.isFluxForm ? flux_form::kStep : smoke::kStep, flow, *flow.scene));
  if (flow.isFluxForm) step.substeps = [&flow] { return flux_form::substeps(flow); };
  return step;
}

// "particles" are the ones that carry the fluid, if there are such. Any tracers are then "tracers".
State stateOf(Smoke& flow) {
  State state = listState(flow, [&flow] { assemble(flow); }, flow.particles ? "tracers" : "particles");
  state.addHidden(flow.gauges.shedding, flow.gauges.swept, flow.gauges.applied, flow.lastImbalance,
                  flow.stokesIterations);
  flow.gauges.addSurfaces(state);
  if (flow.fire) state.addHidden(flow.fire->swelling, flow.fire->burnt);
  if (flow.particles) {
    addParticles(state, flow, flow.particles->particles, flow.particles->before);
    state.addHidden(flow.particles->before);
  }
  if (FluxHistory* history = flow.history.get()) {
    state.addHidden(history->bdf2, history->lastDt, history->extrapolated);
    // The past says nothing of a field that has been replaced.
    history->start.forEach(
        [&](const FieldSpec& field, Grid<2>&) { state.afterWriting(field.name, [=] { history->lastDt = 0; }); });
  }
  return state;
}

Measures measuresOf(Smoke& flow) {
  Measures measures = measuresOf(static_cast<Staggered&>(flow));
  if (flow.fire) measureFire(flow, *flow.fire, measures);
  return measures;
}

Names noticesOf(Smoke& flow) {
  return (flow.fire ? Names{fireNotice(flow, *flow.fire)} : Names{}) + noticesOf(static_cast<Staggered&>(flow));
}

void applyStroke(Smoke& flow, const Stroke& stroke) {
  if (stroke.act == Act::stir) applyStroke(static_cast<Flow&>(flow), stroke);
  if (stroke.isForBodies() && flow.solids.handle(stroke)) applyScene(flow, flow.scene);
}

void drawPicture(Smoke& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  drawPicture(static_cast<Flow&>(flow), shown, view, picture);
  if (flow.fire && shown.name == "smoke" && view.colormap == Colormap::automatic)
    drawFlames(flow, *flow.fire, view, picture);
  drawBodies(flow, view, picture);
  if (!flow.particles || !view.markers) return;
  const Particles& markers = flow.particles->particles;
  for (int k = 0; k < markers.count(); ++k)
    picture.dots.push_back({markers.position(k), std::max(markers[Particles::kFirstExtra][k], 0.0F)});
}

}  // namespace eddy
