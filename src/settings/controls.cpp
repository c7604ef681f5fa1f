#include "settings/controls.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "settings/space.hpp"
#include "settings/tool.hpp"

namespace eddy {
namespace {

bool isOfUse(const Scene& scene, const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const auto isOn = [&](const char* key) { return scene.value(key) != 0; };
  if (setting.isOwn("lines")) return isOn("streamlines") || isOn("streaklines") || isOn("contours");
  const bool isOfSlice = std::ranges::count(Names{"slice_axis", "slice_at", "cells", "shading"}, setting.name()) > 0;
  if (scene.hasDepth() && isOfSlice && !spaceOf(scene).hasSlice) return false;
  if (scene.is3d() && parameter.effect == Effect::view) {
    const bool isOfCamera = setting.isOwn("yaw") || setting.isOwn("pitch") || setting.isOwn("zoom");
    if (isInPerspective(scene) ? setting.isOwn("magnify") : isOfCamera) return false;
  }
  // Water has its own shading.
  const bool stylesSmoke = parameter.when.key == "view" || (setting.isOwn("colormap") && !isOn("view"));
  return scene.applies(parameter) && !(scene.hasLiquid() && stylesSmoke);
}

Range endsOf(const Parameter& parameter) {
  return parameter.slider.max > parameter.slider.min ? parameter.slider : parameter.range;
}

double warp(const Parameter& parameter, double value) { return parameter.logarithmic ? std::log(value) : value; }

}  // namespace

Setting asShown(const Scene& scene, Setting setting) {
  std::vector<Choice>& choices = setting.parameter.choices;
  if (setting.isOwn("tool")) {
    choices = suitedTools(scene);
    setting.value = valueOf(toolOf(scene));
  }
  if (setting.isOwn("view")) {
    std::erase_if(choices, [&](const Choice& view) {
      return scene.schema->find(view.name)->isScalar() && !scene.carries(view.name);
    });
    if (scene.hasLiquid()) choices.front().label = "Liquid";
    if (scene.carries("fuel")) choices.front().label = "Fire";
  }
  return setting;
}

std::vector<ControlGroup> controlGroups(const Scene& scene) {
  std::vector<ControlGroup> groups{{"", true},    {"View", true}, {"Brush"}, {"Physics"}, {"Fire"},
                                   {"Advection"}, {"Pressure"},   {"Lava"},  {"Air"}};
  for (const std::string& key : scene.controls) {
    if (scene.applies(scene.setting(key).parameter)) groups.front().keys.push_back(key);
  }
  for (const Setting& setting : scene.settings) {
    const Parameter& parameter = setting.parameter;
    if (std::ranges::count(scene.controls, parameter.key) > 0) continue;
    if (!setting.isVariable && (parameter.group.empty() || !isOfUse(scene, setting))) continue;
    const auto named = std::ranges::find(groups, parameter.group, &ControlGroup::name);
    Names& keys = (named == groups.end() ? groups.front() : *named).keys;
    // The table's order is kept, except that the choice of field leads its group.
    keys.insert(setting.isOwn("view") && !scene.hasDepth() ? keys.begin() : keys.end(), parameter.key);
  }
  std::erase_if(groups, [](const ControlGroup& group) { return group.keys.empty(); });
  return groups;
}

double sliderFraction(const Parameter& parameter, double value) {
  const auto [low, high] = endsOf(parameter);
  const double start = warp(parameter, low);
  return (warp(parameter, std::clamp(value, low, high)) - start) / (warp(parameter, high) - start);
}

double sliderValue(const Parameter& parameter, double fraction) {
  // A logarithm never reaches zero, so the end of its travel stands for it.
  if (fraction <= 0 && parameter.logarithmic && parameter.range.min == 0) return 0;
  const auto [low, high] = endsOf(parameter);
  const double warped = std::lerp(warp(parameter, low), warp(parameter, high), std::clamp(fraction, 0.0, 1.0));
  const double value = parameter.logarithmic ? std::exp(warped) : warped;
  double step = std::pow(10, std::floor(std::log10(parameter.logarithmic ? value / 10 : (high - low) / 50)));
  // Grids are quickest, and most familiar, in sizes with many factors of two.
  if (parameter.key == "resolution") step = std::exp2(std::floor(std::log2(value)) - 2);
  if (parameter.kind == ValueKind::integer) step = std::max(step, 1.0);
  return std::clamp(roundToDigits(std::round(value / step) * step, 6), low, high);
}

}  // namespace eddy
