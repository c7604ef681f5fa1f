#include "engines/mac/mac_engine.hpp"

#include "engines/mac/liquid.hpp"
#include "engines/mac/smoke.hpp"
#include "engines/mac/vof.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {

std::unique_ptr<Engine> createMac(const ScenePtr& scene, ThreadPool& pool) {
  if (scene->usesFractions()) return std::make_unique<EngineOf<VolumeOfFluid>>(scene, pool);
  if (scene->hasLiquid()) return std::make_unique<EngineOf<Liquid>>(scene, pool);
  return std::make_unique<EngineOf<Smoke>>(scene, pool);
}

EngineSchema macSchema() {
  EngineSchema schema{"mac", "Staggered grid",
                      parametersOf(flowTable(), heatTable(), projectionTable(), macTable(), fireTable(), viewTable(),
                                   pageTable(), toolTable())};
  using enum Role;
  schema.roles = {solid, source, liquid, air, force, probe, tap, drain, rake};
  schema.sides = kEverySideKind;
  schema.wallsSlide = schema.hasStretches = schema.hasBodies = true;
  schema.addFields(kFields);
  addSkips(schema.parameters, {"sources", "burn", "advect", "conduct", "surface", "forces", "diffuse", "extrapolate"});
  schema.drop({"tiles"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "flux", "flip", "apic"});
  return schema;
}

}  // namespace eddy
