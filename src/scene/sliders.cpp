#include "scene/sliders.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/entry.hpp"

namespace eddy {
namespace {

// Zero if the preset gives none, or if the scene has since lost a variable that it needs.
double usualValue(const Entry& entry, const Constants& constants) {
  try {
    return entry.number(constants, 0);
  } catch (const InputError&) {
    return 0;
  }
}

}  // namespace

void fitSliders(Scene& scene, const Json& preset, const Constants& constants) {
  for (auto& [parameter, value, isVariable] : scene.settings) {
    Range& slider = parameter.slider;
    if (isVariable || parameter.kind != ValueKind::number || parameter.effect == Effect::view) continue;
    const double usual = std::abs(usualValue(Entry(&preset, "")["parameters"][parameter.key], constants));
    if (usual < parameter.range.min || usual == 0 || usual > parameter.range.max) continue;
    if (parameter.key == "dt")
      slider = {std::max(usual / 20, parameter.range.min), std::min(5 * usual, parameter.range.max)};
    if (parameter.key == "expansion") slider.max = std::clamp(100 * usual, 10 * slider.min, slider.max);
    while (!parameter.logarithmic && slider.max >= 100 * usual) slider = {slider.min / 10, slider.max / 10};
  }
}

}  // namespace eddy
