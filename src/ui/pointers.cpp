#include "ui/pointers.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include <utility>
#include "numerics/distance.hpp"
#include "scene/scene_reader.hpp"
#include "settings/page.hpp"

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
// As a fraction of the height.
constexpr float kGrabReach = 0.04F;
constexpr float kDegreesPerPixel = 0.3F;
// In pixels.
constexpr float kLongestTap = 6;

Color inkOf(float hue) {
  Color color;
  ImGui::ColorConvertHSVtoRGB(hue - std::floor(hue), 0.94F, 1, color.red, color.green, color.blue);
  return color;
}

}  // namespace

void Pointers::press(Id id, std::size_t pane, Vec2 point, std::optional<Tool> tool) {
  down_[id] = {.tool = tool.value_or(toolOf(*lab_->scene())), .pane = pane, .path = {point}, .hue = nextHue_};
  nextHue_ += kHueStep;
}

void Pointers::move(Id id, Vec2 point) {
  const auto found = down_.find(id);
  if (found == down_.end() || found->second.isReleased) return;
  found->second.travelled += length(point - found->second.path.back());
  if (length(point - found->second.path.back()) > 0) found->second.path.push_back(point);
}

void Pointers::release(Id id) {
  if (down_.contains(id)) down_.at(id).isReleased = true;
}

void Pointers::releaseAll() {
  for (auto& [id, pointer] : down_) pointer.isReleased = true;
}

void Pointers::flush(std::span<const Viewport> viewports, float seconds) {
  std::erase_if(down_, [&](const auto& entry) { return entry.second.pane >= viewports.size(); });
  if (down_.empty()) return;
  const Pointer& first = down_.begin()->second;
  if (lab_->scene()->is3d()) {
    look(viewports.front());
  } else if (first.tool == Tool::inspect) {
    const bool isTap = first.isReleased && first.travelled < kLongestTap && down_.size() == 1;
    isTap ? pick(first.pane, viewports[first.pane], first.path.back()) : look(viewports[first.pane]);
  } else {
    for (auto& [id, pointer] : down_) use(pointer, viewports[pointer.pane], seconds);
  }
  if (std::erase_if(down_, [](const auto& entry) { return entry.second.isReleased; }) > 0) lab_->endStroke();
}

void Pointers::pick(std::size_t pane, const Viewport& viewport, Vec2 place) {
  const Frame& frame = lab_->frame();
  // A difference has no cells of its own.
  if (pane >= frame.readings.size()) return;
  const Domain& domain = frame.panes[pane].picture.domain;
  const Vec2 point = viewport.toScene(place, domain);
  const auto cell = [&](float position, int cells) {
    return std::to_string((static_cast<int>(position / domain.dx) % cells + cells) % cells);
  };
  lab_->setOwn({{"cell_i", cell(point.x, domain.nx)},
                {"cell_j", cell(point.y, domain.ny)},
                {"pane", std::to_string(frame.readings.size() > 1 ? pane + 1 : 0)}});
}

// The pointers' mean movement moves the view, and two that spread apart zoom it.
void Pointers::look(const Viewport& viewport) {
  const std::vector<Vec2>& first = down_.begin()->second.path;
  const std::vector<Vec2>& last = down_.rbegin()->second.path;

  const float zoom = (length(first.back() - last.back()) + 1) / (length(first.front() - last.front()) + 1);
  look(viewport, 0.5F * (first.front() + last.front()), 0.5F * (first.back() + last.back()), zoom);
  for (auto& [id, pointer] : down_) pointer.path = {pointer.path.back()};
}

void Pointers::look(const Viewport& viewport, Vec2 from, Vec2 to, float zoom) {
  if (length(to - from) == 0 && zoom == 1) return;
  if (lab_->scene()->is3d()) {
    lab_->orbit(kDegreesPerPixel * Vec2{from.x - to.x, to.y - from.y}, zoom);
  } else {
    lab_->lookAt(viewport.moved(from, to, zoom));
  }
}

void Pointers::use(Pointer& pointer, const Viewport& viewport, float seconds) {
  std::vector<Vec2> path;
  path.reserve(pointer.path.size());
  for (const Vec2 point : pointer.path) path.push_back(viewport.toScene(point, lab_->scene()->domain));
  pointer.path = {pointer.path.back()};
  const bool isFirstTouch = !std::exchange(pointer.hasBegun, true);
  if (pointer.tool == Tool::move) {
    if (isFirstTouch) grab(pointer, path.front());
    if (pointer.holdsBody && isFirstTouch) pull(pointer, pointer.grip);
    if (pointer.holdsBody && (path.size() > 1 || pointer.isReleased)) pull(pointer, path.back());
    if (pointer.grabbed && path.size() > 1)
      lab_->edit([&] { return withItemReshaped(*pointer.grabbed, pointer.item, {path.back() - pointer.grip}); });
  } else if (pointer.tool == Tool::drop) {
    if (isFirstTouch) drop(path.front());
  } else if (pointer.tool == Tool::wall || pointer.tool == Tool::erase) {
    if (isFirstTouch || path.size() > 1) lab_->paint(path, pointer.tool == Tool::erase);
  } else {
    draw(pointer, std::move(path), seconds);
  }
}

// Takes the nearest solid, if a fingertip could have meant it.
void Pointers::grab(Pointer& pointer, Vec2 point) {
  // A copy, since the running scene's formulas belong to the simulation's thread.
  const ScenePtr scene = withOverrides(*lab_->scene(), {});
  float nearest = kGrabReach * scene->domain.height();
  for (std::size_t index = 0; index < scene->items.size(); ++index) {
    const Item& item = scene->items[index];
    if (item.role != Role::solid || item.freedom || item.shape.kind == ShapeKind::everywhere) continue;
    const float distance =
        signedDistance(item.shape.atTime(lab_->frame().clock.time), {splat(point.x), splat(point.y)})[0];
    if (distance >= nearest) continue;
    nearest = distance;
    pointer.grabbed = scene;
    pointer.item = index;
  }
  pointer.grip = point;
  if (pointer.pane >= lab_->frame().panes.size()) return;
  const float dx = lab_->frame().panes[pointer.pane].picture.domain.dx;
  pointer.holdsBody =
      nearest > 0 && std::ranges::any_of(lab_->frame().panes[pointer.pane].picture.bodies, [&](const BodyMark& body) {
        return length(point - dx * body.centre) - dx * body.reach < nearest;
      });
  if (pointer.holdsBody) pointer.grabbed.reset();
}

// The engine knows the bodies' outlines, and picks the one that was meant.
void Pointers::pull(const Pointer& pointer, Vec2 to) {
  lab_->stroke({.from = pointer.grip,
                .to = to,
                .radius = kGrabReach * lab_->scene()->domain.height(),
                .act = pointer.isReleased ? Act::release : Act::grab});
}

// Discs and boxes in turn.
void Pointers::drop(Vec2 point) {
  const ToolSettings tools = lab_->scene()->read(toolTable());
  lab_->stroke({.from = point,
                .to = point,
                .radius = tools.brush * lab_->scene()->domain.height(),
                .sweptSmoke = tools.dropDensity,
                .heldSmoke = std::exchange(dropsBox_, !dropsBox_) ? 1.0F : 0,
                .act = Act::drop});
}

// Everything is measured against real time and distance, never frames, so a stroke does the same on any display.
void Pointers::draw(Pointer& pointer, std::vector<Vec2> path, float seconds) {
  const Scene& scene = *lab_->scene();
  pointer.hue += kHueDrift * seconds;

  float distance = 0;
  for (std::size_t k = 1; k < path.size(); ++k) distance += length(path[k] - path[k - 1]);
  const float elapsed = std::min(pointer.secondsSinceMove, kLongestGap) + seconds;
  pointer.secondsSinceMove = distance > 0 ? 0 : elapsed;
  const float speed = std::min(distance / elapsed, kFastestPush * scene.domain.height()) /
                      static_cast<float>(scene.read(pageTable()).pace);
  // A fixed flow would keep a push for ever.
  const bool isFixedFlow = scene.value("project") == 0 && scene.value("self_advection") == 0;
  const bool pushes = pointer.tool != Tool::smoke && !isFixedFlow;
  const bool addsSmoke = pointer.tool != Tool::push;

  if (path.size() == 1) path.push_back(path.front());
  for (std::size_t k = 1; k < path.size(); ++k) {
    const Vec2 step = path[k] - path[k - 1];
    Stroke stroke{.from = path[k - 1], .to = path[k], .radius = scene.read(toolTable()).brush * scene.domain.height()};
    if (pushes && length(step) > 0) stroke.velocity = (speed / length(step)) * step;
    if (pointer.tool == Tool::pour) {
      stroke.act = Act::pour;
      // A gentle stream, which the hand only steers.
      stroke.radius /= 2;
      stroke.velocity = 0.2F * stroke.velocity;
    } else if (pointer.tool == Tool::blow) {
      stroke = {.from = stroke.to, .to = stroke.to, .radius = stroke.radius, .act = Act::blow};
    } else if (addsSmoke) {
      stroke.sweptSmoke = kSweptSmoke;
      stroke.heldSmoke = kHeldSmokeRate * seconds / static_cast<float>(path.size() - 1);
      stroke.color = inkOf(pointer.hue);
    }
    lab_->stroke(stroke);
  }
}

}  // namespace eddy
