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
  return schema;
}

}  // namespace

std::unique_ptr<Engine> createMac(const ScenePtr& scene, ThreadPool& pool) {
  if (scene->usesFractions()) return std::make_unique<EngineOf<VolumeOfFluid>>(scene, pool);
  if (scene->hasLiquid()) return std::make_unique<EngineOf<Liquid>>(scene, pool);
  return std::make_unique<EngineOf<Smoke<2>>>(scene, pool);
}

std::unique_ptr<Engine> createMacIn3d(const ScenePtr& scene, ThreadPool& pool) {
  return std::make_unique<EngineOf<Smoke<3>>>(scene, pool);
}

EngineSchema macSchema() {
  using enum Role;
  EngineSchema deep = staggeredSchema(3);
  deep.roles = {solid, source, force, probe, rake};
  deep.keepChoices("advection", {"semi-lagrangian", "maccormack", "flux"});
  deep.drop({"skip_surface", "skip_extrapolate"});
  for (const Parameter& parameter : parametersOf(macTable())) {
    if (parameter.key != "density") deep.drop({parameter.key});
  }

  EngineSchema schema = staggeredSchema(2);
  schema.roles = {solid, source, liquid, air, force, probe, tap, drain, rake};
  schema.hasBodies = true;
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "flux", "flip", "apic"});
  schema.dropChoices("tool", {"orbit", "slice"});
  schema.withDepth = std::make_shared<const EngineSchema>(std::move(deep));
  return schema;
}

}  // namespace eddy
