#include "engines/mac/mac_engine.hpp"

#include "engines/mac/liquid.hpp"
#include "engines/mac/smoke.hpp"
#include "engines/mac/vof.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {
namespace {

EngineSchema staggeredSchema(int dimensions) {
  EngineSchema schema{"mac", "Staggered grid",
                      parametersOf(flowTable(), heatTable(), projectionTable(), macTable(), fireTable(), viewTable(),
                                   pageTable(), toolTable())};
  if (dimensions == 3) addDepth(schema);
  schema.sides = kEverySideKind;
  schema.wallsSlide = schema.hasStretches = true;
  schema.addFields(kFields);
  addSkips(schema.parameters, {"sources", "burn", "advect", "conduct", "surface", "forces", "diffuse", "extrapolate"});
  schema.drop({"tiles"});
  using enum Role;
  schema.roles = {solid, source, liquid, air, force, probe, tap, drain, rake};
  schema.hasBodies = true;
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "flux", "flip", "apic"});
  schema.named("advection").help +=
      " The flux form conserves what it carries, and is the one to measure with. FLIP and APIC carry values on "
      "particles, and hardly blur.";
  return schema;
}

template <int D>
std::unique_ptr<Engine> createMethod(const ScenePtr& scene, ThreadPool& pool) {
  if (scene->usesFractions()) return std::make_unique<EngineOf<VolumeOfFluid<D>>>(scene, pool);
  if (scene->hasLiquid()) return std::make_unique<EngineOf<Liquid<D>>>(scene, pool);
  return std::make_unique<EngineOf<Smoke<D>>>(scene, pool);
}

}  // namespace

std::unique_ptr<Engine> createMac(const ScenePtr& scene, ThreadPool& pool) { return createMethod<2>(scene, pool); }

std::unique_ptr<Engine> createMacIn3d(const ScenePtr& scene, ThreadPool& pool) { return createMethod<3>(scene, pool); }

EngineSchema macSchema() {
  EngineSchema schema = staggeredSchema(2);
  schema.drop({"tilt_z"});
  schema.dropChoices("tool", {"orbit", "slice", "tilt"});
  schema.withDepth = std::make_shared<const EngineSchema>(staggeredSchema(3));
  return schema;
}

}  // namespace eddy
