#include "ui/pointers.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include <tuple>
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

bool isDraggable(const Item& item) {
  return item.role == Role::solid && !item.freedom && item.shape.kind != ShapeKind::everywhere;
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
  const bool turns = first.tool == Tool::orbit || down_.size() > 1 || lab_->scene()->isLandscape();
  if (turns && isInPerspective(*lab_->scene())) {
    look(viewports[first.pane]);
  } else if (first.tool == Tool::slice) {
    dragSlice(down_.begin()->second, viewports[first.pane]);
  } else if (first.tool == Tool::tilt) {
    tilt(down_.begin()->second, viewports[first.pane]);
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
  Vec2 point = viewport.toScene(place, domain);
  if (frame.panes[pane].isInBox()) {
    const Camera camera(*frame.panes[pane].scene, lab_->scene()->read(cameraTable()), viewport);
    point = domain.dx * camera.slice.within(camera.placeOnSlice(place));
    if (!Rect{0, 0, domain.width(), domain.height()}.contains(point)) return;
  }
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
  if (isInPerspective(*lab_->scene())) {
    lab_->orbit(kDegreesPerPixel * Vec2{from.x - to.x, to.y - from.y}, zoom);
  } else {
    lab_->lookAt(viewport.moved(from, to, zoom));
  }
}

Camera Pointers::cameraOf(const Viewport& viewport) const {
  return {*lab_->scene(), lab_->scene()->read(cameraTable()), viewport};
}

// The slice follows the pointer along its own axis. Seen along that, it comes nearer as the pointer goes down.
void Pointers::dragSlice(Pointer& pointer, const Viewport& viewport) {
  const Camera camera = cameraOf(viewport);
  const Vec3 half = 0.5F * cornerOf(lab_->scene()->domain.size<3>());
  const Vec3 reach = along<3>(camera.slice.axis, half[camera.slice.axis]);
  Vec2 travel = camera.toPage(half + reach) - camera.toPage(half - reach);
  if (length(travel) < viewport.visible.height / 8) travel = {0, viewport.visible.height / 2};
  const float shift = dot(pointer.path.back() - pointer.path.front(), travel) / dot(travel, travel);
  if (std::abs(shift) < 0.002F) return;
  lab_->moveSlice(shift);
  pointer.path = {pointer.path.back()};
}

// The top of the tank follows the pointer: to the side, or down and so towards the eye.
void Pointers::tilt(Pointer& pointer, const Viewport& viewport) {
  const Vec2 drag = kDegreesPerPixel / 3 * (pointer.path.back() - pointer.path.front());
  if (length(drag) < 0.3F) return;
  const Vec3 right = cameraOf(viewport).axes[kX];
  lab_->tilt(rotated(drag, {right.x, right.z}));
  pointer.path = {pointer.path.back()};
}

// In 3D it is on the slice, if that is in view, or else on the plane through the middle that best faces the eye.
Vec3 Pointers::placeOf(const Pointer& pointer, const Viewport& viewport, Vec2 point) const {
  const Scene& scene = *lab_->scene();
  if (!scene.hasDepth()) return inSpace(viewport.toScene(point, scene.domain));
  const Camera camera = cameraOf(viewport);
  const float dx = scene.domain.dx;
  if (pointer.grabbed || pointer.holdsBody) return dx * camera.placeAt(point, (1 / dx) * pointer.grip);
  const bool isSliceInView = spaceOf(scene).hasSlice && (camera.facingAxis() == camera.slice.axis ||
                                                         std::abs(camera.axes[kZ][camera.slice.axis]) > 0.3F);
  return dx *
         (isSliceInView ? camera.placeOnSlice(point) : camera.placeAt(point, 0.5F * cornerOf(scene.domain.size<3>())));
}

void Pointers::use(Pointer& pointer, const Viewport& viewport, float seconds) {
  const bool isFirstTouch = !std::exchange(pointer.hasBegun, true);
  const bool hasDepth = lab_->scene()->hasDepth();
  if (isFirstTouch && hasDepth && pointer.tool == Tool::move)
    grabInBox(pointer, cameraOf(viewport).rayThrough(pointer.path.front()));
  std::vector<Vec3> places;
  std::vector<Vec2> path;
  path.reserve(pointer.path.size());
  for (const Vec2 point : pointer.path)
    path.push_back(flatPart(places.emplace_back(placeOf(pointer, viewport, point))));
  pointer.path = {pointer.path.back()};
  if (pointer.tool == Tool::move) {
    if (isFirstTouch && !hasDepth) grab(pointer, path.front());
    if (pointer.holdsBody && isFirstTouch) pull(pointer, pointer.grip);
    if (pointer.holdsBody && (path.size() > 1 || pointer.isReleased)) pull(pointer, places.back());
    const Vec3 shift = places.back() - pointer.grip;
    if (pointer.grabbed && path.size() > 1)
      lab_->edit([&] {
        return withItemReshaped(*pointer.grabbed, pointer.item, {.shift = flatPart(shift), .shiftInDepth = shift.z});
      });
  } else if (pointer.tool == Tool::drop) {
    if (isFirstTouch) drop(places.front());
  } else if (pointer.tool == Tool::wall || pointer.tool == Tool::erase) {
    if (isFirstTouch || path.size() > 1) lab_->paint(path, pointer.tool == Tool::erase);
  } else {
    draw(pointer, std::move(places), seconds);
  }
}

std::span<const BodyMark> Pointers::bodiesUnder(const Pointer& pointer) const {
  if (pointer.pane >= lab_->frame().panes.size()) return {};
  return lab_->frame().panes[pointer.pane].picture.bodies;
}

// Takes the nearest solid, if a fingertip could have meant it.
void Pointers::grab(Pointer& pointer, Vec2 point) {
  const ScenePtr scene = lab_->scene();
  float nearest = kGrabReach * scene->domain.height();
  for (std::size_t index = 0; index < scene->items.size(); ++index) {
    const Item& item = scene->items[index];
    if (!isDraggable(item)) continue;
    const float distance = signedDistance(item.shape.atTime(lab_->frame().clock.time), splat(point))[0];
    if (distance >= nearest) continue;
    nearest = distance;
    pointer.grabbed = scene;
    pointer.item = index;
  }
  pointer.grip = inSpace(point);
  if (bodiesUnder(pointer).empty()) return;
  const float dx = lab_->frame().panes[pointer.pane].picture.domain.dx;
  pointer.holdsBody = nearest > 0 && std::ranges::any_of(bodiesUnder(pointer), [&](const BodyMark& body) {
                        return length(point - dx * body.centre) - dx * body.reach < nearest;
                      });
  if (pointer.holdsBody) pointer.grabbed.reset();
}

// Takes the first solid that the ray meets, or else one that it passes within a fingertip of.
void Pointers::grabInBox(Pointer& pointer, const Ray& ray) {
  const ScenePtr scene = lab_->scene();
  const Domain& domain = scene->domain;
  const Vec3 half = 0.5F * cornerOf(domain.size<3>());
  const Vec3 direction = (1 / length(ray.direction)) * ray.direction;
  const Vec3 middle = ray.origin + dot(half - ray.origin, direction) * direction;
  const int steps = static_cast<int>(length(half));
  float nearest = kGrabReach * domain.height();
  for (int step = -steps; step <= steps && nearest > 0; ++step) {
    const Vec3 place = domain.dx * (middle + static_cast<float>(step) * direction);
    if (maxOverAxes<3>([&](int axis) { return std::abs(place[axis] / domain.dx - half[axis]) > half[axis]; })) continue;
    for (std::size_t index = 0; index < scene->items.size(); ++index) {
      const Item& item = scene->items[index];
      if (!isDraggable(item)) continue;
      const float distance = signedDistance(item.shape.atTime(lab_->frame().clock.time), splat(place))[0];
      if (distance < nearest)
        std::tie(nearest, pointer.grabbed, pointer.item, pointer.grip) = std::tuple(distance, scene, index, place);
    }
  }
  // A free body comes first. It is held where the ray is nearest to its centre.
  nearest = INFINITY;
  for (const BodyMark& body : bodiesUnder(pointer)) {
    const Vec3 centre = withZ<3>(body.centre, body.z);
    const Vec3 passing = ray.origin + dot(centre - ray.origin, direction) * direction;
    const float miss = length(passing - centre) / (body.reach + kGrabReach * 2 * half.y);
    if (miss >= std::min(nearest, 1.0F)) continue;
    std::tie(nearest, pointer.holdsBody, pointer.grip) = std::tuple(miss, true, domain.dx * passing);
    pointer.grabbed.reset();
  }
}

// The engine knows the bodies' outlines, and picks the one that was meant.
void Pointers::pull(const Pointer& pointer, Vec3 to) {
  const float reach = (lab_->scene()->hasDepth() ? 3 : 1) * kGrabReach * lab_->scene()->domain.height();
  send({.radius = reach, .act = pointer.isReleased ? Act::release : Act::grab}, pointer.grip, to);
}

// Round ones and boxes in turn.
void Pointers::drop(Vec3 point) {
  const Scene& scene = *lab_->scene();
  const ToolSettings tools = scene.read(toolTable());
  const float radius = tools.brush * scene.domain.height();
  send({.radius = radius,
        .sweptSmoke = tools.dropDensity,
        .heldSmoke = std::exchange(dropsBox_, !dropsBox_) ? 1.0F : 0,
        .act = Act::drop},
       point, point);
}

// What is put into a box stays within its walls, though the pointer be beside it.
void Pointers::send(Stroke stroke, Vec3 from, Vec3 to, Vec3 velocity) {
  const Scene& scene = *lab_->scene();
  for (int axis = 0; scene.hasDepth() && (stroke.act == Act::drop || stroke.act == Act::pour) && axis < 3; ++axis) {
    const float end = scene.domain.extent<3>()[axis];
    const float margin = std::min(1.3F * stroke.radius, end / 2);
    for (Vec3* place : {&from, &to}) (*place)[axis] = std::clamp((*place)[axis], margin, end - margin);
  }
  stroke.from = flatPart(from);
  stroke.to = flatPart(to);
  stroke.velocity = flatPart(velocity);
  if (scene.hasDepth()) stroke.depths = {from.z, to.z, velocity.z};
  lab_->stroke(stroke);
}

// Everything is measured against real time and distance, never frames, so a stroke does the same on any display.
void Pointers::draw(Pointer& pointer, std::vector<Vec3> path, float seconds) {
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
    const Vec3 step = path[k] - path[k - 1];
    Vec3 velocity = pushes && length(step) > 0 ? (speed / length(step)) * step : Vec3{};
    Stroke stroke{.radius = scene.read(toolTable()).brush * scene.domain.height()};
    if (pointer.tool == Tool::pour) {
      stroke.act = Act::pour;
      // A gentle stream, which the hand only steers.
      if (!scene.hasDepth()) stroke.radius /= 2;
      velocity = 0.2F * velocity;
    } else if (pointer.tool == Tool::blow) {
      stroke.act = Act::blow;
      velocity = {};
    } else if (addsSmoke) {
      stroke.sweptSmoke = kSweptSmoke;
      stroke.heldSmoke = kHeldSmokeRate * seconds / static_cast<float>(path.size() - 1);
      stroke.color = inkOf(pointer.hue);
    }
    send(stroke, path[stroke.act == Act::blow ? k : k - 1], path[k], velocity);
  }
}

}  // namespace eddy
