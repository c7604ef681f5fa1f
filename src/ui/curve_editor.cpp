#include "ui/curve_editor.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "ui/widgets.hpp"

namespace eddy {
namespace {

using theme::Font;

constexpr float kHeight = 132;
constexpr float kInset = 9;
constexpr float kLabelHeight = 24;
constexpr float kReach = 14;
constexpr float kThrownAway = 36;

std::vector<Keyframe> keyframesOf(const Formula& formula) {
  return formula.keyframes().empty() ? std::vector{Keyframe{0, formula.at(0, 0, 0)}} : formula.keyframes();
}

// To about a hundredth of the scale, so that links stay short.
double rounded(double value, double scale) {
  const double step = std::pow(10, std::floor(std::log10(scale)) - 2);
  return roundToDigits(std::round(value / step) * step, 6);
}

}  // namespace

struct CurveEditor::Plot {
  ImVec2 origin;
  ImVec2 size;
  double cycle;
  double top;

  [[nodiscard]] ImVec2 place(Keyframe frame) const {
    return origin + size * ImVec2(static_cast<float>(std::clamp(frame.time / cycle, 0.0, 1.0)),
                                  -static_cast<float>(frame.value / top));
  }
  [[nodiscard]] Keyframe frameAt(ImVec2 point) const {
    const ImVec2 fraction = (point - origin) / size;
    return {rounded(cycle * std::clamp(fraction.x, 0.0F, 1.0F), cycle),
            rounded(top * std::clamp(-fraction.y, 0.0F, 1.0F), top)};
  }
};

void CurveEditor::grab(const Curve& curve, const Plot& plot) {
  frames_ = keyframesOf(curve.formula);
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const auto distance = [&](Keyframe frame) {
    return std::hypot(plot.place(frame).x - pointer.x, plot.place(frame).y - pointer.y);
  };
  auto nearest = std::ranges::min_element(frames_, {}, distance);
  if (distance(*nearest) > kReach) {
    const Keyframe added = plot.frameAt(pointer);
    nearest = std::ranges::lower_bound(frames_, added.time, {}, &Keyframe::time);
    if (nearest == frames_.end() || nearest->time != added.time) nearest = frames_.insert(nearest, added);
  }
  held_ = nearest - frames_.begin();
}

void CurveEditor::drag(const Curve& curve, const Plot& plot) {
  if (!held_) return;
  const std::size_t index = *held_;
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const Keyframe wanted = plot.frameAt(pointer);
  // A point cannot pass its neighbours.
  const bool staysInOrder = (index == 0 || wanted.time > frames_[index - 1].time) &&
                            (index + 1 == frames_.size() || wanted.time < frames_[index + 1].time);
  frames_[index] = {staysInOrder ? wanted.time : frames_[index].time, wanted.value};
  std::vector<Keyframe> edited = frames_;
  const bool isOff = pointer.y > plot.origin.y + kThrownAway || pointer.y < plot.origin.y - plot.size.y - kThrownAway;
  if (isOff && edited.size() > 1) edited.erase(edited.begin() + static_cast<std::ptrdiff_t>(index));
  if (edited != keyframesOf(curve.formula))
    lab_->edit([&] { return withCurve(*lab_->scene(), curve.spec->key, edited); });
}

void CurveEditor::draw(const Scene& scene) {
  const float width = ImGui::GetContentRegionAvail().x;
  const auto tabs = static_cast<float>(scene.curves.size());
  for (std::size_t index = 0; index < scene.curves.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    const CurveSpec& spec = *scene.curves[index].spec;
    const auto emphasis = index == chosen_ ? widgets::Emphasis::chosen : widgets::Emphasis::plain;
    if (widgets::button("curve:" + spec.key, spec.label,
                        {(width - (tabs - 1) * ImGui::GetStyle().ItemSpacing.x) / tabs, widgets::target(30)},
                        Font::small, emphasis))
      chosen_ = index;
  }
  const Curve& curve = scene.curves[chosen_ % scene.curves.size()];
  const std::vector<Keyframe> frames = keyframesOf(curve.formula);
  widgets::area("curve", {width, kHeight});
  widgets::tooltip("Press to add a point. Drag one to move it, or off the plot to remove it.");
  if (!ImGui::IsItemActive())
    top_ = std::max(2 * curve.spec->usual, 1.25 * std::ranges::max(frames, {}, &Keyframe::value).value);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const Plot plot{{low.x + kInset, high.y - kInset},
                  {width - 2 * kInset, kHeight - kInset - kLabelHeight},
                  scene.value("cycle"),
                  top_};
  if (ImGui::IsItemActivated()) grab(curve, plot);
  if (ImGui::IsItemActive()) {
    widgets::keepTouch();
    drag(curve, plot);
  }

  ImDrawList* canvas = ImGui::GetWindowDrawList();
  canvas->AddRectFilled(low, high, theme::colors().control, theme::kRounding);
  widgets::drawText(std::format("{} {}", widgets::brief(top_), curve.spec->unit), low + ImVec2(kInset, 4), {0, 0},
                    Font::small, theme::colors().quietText);
  widgets::drawText("t = 0 to " + widgets::brief(plot.cycle), {high.x - kInset, low.y + 4}, {1, 0}, Font::small,
                    theme::colors().quietText);
  canvas->PathLineTo(plot.place({0, frames.front().value}));
  for (const Keyframe frame : frames) canvas->PathLineToMergeDuplicate(plot.place(frame));
  canvas->PathLineToMergeDuplicate(plot.place({plot.cycle, frames.back().value}));
  canvas->PathStroke(theme::colors().accent, 0, 2);
  const double now = std::fmod(lab_->frame().clock.time, plot.cycle);
  canvas->AddLine(plot.place({now, 0}), plot.place({now, top_}), theme::colors().warning, 1.5F);
  for (const Keyframe frame : frames) canvas->AddCircleFilled(plot.place(frame), 4.5F, theme::colors().text);
}

}  // namespace eddy
