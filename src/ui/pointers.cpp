#include "ui/pointers.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace eddy {
namespace {

// Density a real second under a brush held still, and density in the track of one that moves.
constexpr float kHeldSmokeRate = 5;
constexpr float kSweptSmoke = 1;
// In heights of the domain a real second.
constexpr float kFastestPush = 3;
// A pointer reports at least this often while it moves; a longer gap means that it had stopped.
constexpr float kLongestGap = 0.05F;
// The golden angle, as a fraction of the colour wheel: successive strokes never look alike.
constexpr float kHueStep = 0.382F;
constexpr float kHueDrift = 0.12F;

Color inkOf(float hue) {
  Color color;
  ImGui::ColorConvertHSVtoRGB(hue - std::floor(hue), 0.94F, 1, color.red, color.green, color.blue);
  return color;
}

}  // namespace

void Pointers::press(Id id, Vec2 point, std::optional<Tool> tool) {
  down_[id] = {.tool = tool.value_or(lab_->scene()->read(toolTable()).tool), .path = {point}, .hue = nextHue_};
  nextHue_ += kHueStep;
}

void Pointers::move(Id id, Vec2 point) {
  const auto found = down_.find(id);
  if (found == down_.end() || found->second.isReleased) return;
  if (length(point - found->second.path.back()) > 0) found->second.path.push_back(point);
}

void Pointers::release(Id id) {
  if (down_.contains(id)) down_.at(id).isReleased = true;
}

void Pointers::releaseAll() {
  for (auto& [id, pointer] : down_) pointer.isReleased = true;
}

void Pointers::flush(const Viewport& viewport, float seconds) {
  for (auto& [id, pointer] : down_) draw(pointer, viewport, seconds);
  std::erase_if(down_, [](const auto& entry) { return entry.second.isReleased; });
}

// Everything is measured against real time and distance, never frames, so a stroke does the same on any display.
void Pointers::draw(Pointer& pointer, const Viewport& viewport, float seconds) {
  const Scene& scene = *lab_->scene();
  std::vector<Vec2> path;
  for (const Vec2 point : pointer.path) path.push_back(viewport.toScene(point, scene.domain));
  pointer.path = {pointer.path.back()};
  if (pointer.tool == Tool::wall || pointer.tool == Tool::erase) {
    const bool isFirstTouch = !std::exchange(pointer.hasPainted, true);
    if (isFirstTouch || path.size() > 1) lab_->paint(path, pointer.tool == Tool::erase);
    return;
  }
  pointer.hue += kHueDrift * seconds;

  float distance = 0;
  for (std::size_t k = 1; k < path.size(); ++k) distance += length(path[k] - path[k - 1]);
  const float elapsed = std::min(pointer.secondsSinceMove, kLongestGap) + seconds;
  pointer.secondsSinceMove = distance > 0 ? 0 : elapsed;
  const float speed =
      std::min(distance / elapsed, kFastestPush * scene.domain.height()) / static_cast<float>(scene.value("pace"));
  // A fixed flow would keep a push for ever.
  const bool isFixedFlow = scene.value("project") == 0 && scene.value("self_advection") == 0;
  const bool pushes = pointer.tool != Tool::smoke && !isFixedFlow;
  const bool addsSmoke = pointer.tool != Tool::push;

  if (path.size() == 1) path.push_back(path.front());
  for (std::size_t k = 1; k < path.size(); ++k) {
    const Vec2 step = path[k] - path[k - 1];
    Stroke stroke{.from = path[k - 1], .to = path[k], .radius = scene.read(toolTable()).brush * scene.domain.height()};
    if (pushes && length(step) > 0) stroke.velocity = (speed / length(step)) * step;
    if (addsSmoke) {
      stroke.sweptSmoke = kSweptSmoke;
      stroke.heldSmoke = kHeldSmokeRate * seconds / static_cast<float>(path.size() - 1);
      stroke.color = inkOf(pointer.hue);
    }
    lab_->stroke(stroke);
  }
}

}  // namespace eddy
