#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "core/snapshot.hpp"
#include "engines/picture.hpp"
#include "numerics/obstacles.hpp"
#include "scene/scene.hpp"

namespace eddy {

// A solid's velocity at the centre of its shape, and its spin in radians per unit time.
struct RigidMotion {
  Vec2 velocity;
  float spin = 0;

  // At this offset from the centre.
  [[nodiscard]] Vec2 at(Vec2 arm) const { return velocity + spin * Vec2{-arm.y, arm.x}; }
};

// A scene's solid items and painted cells, kept on the grid as they move. Each method that changes the obstacles
// returns whether it did. To the grid a tap is a solid too, whose outline moves with the liquid that it gives.
class Solids {
 public:
  struct Body {
    const Item* item;
    // Shared, since `shape` points into them.
    std::shared_ptr<const std::vector<LineSegment>> ribs;
    Shape shape{};
    RigidMotion motion{};
    Vec2 dragged{};

    [[nodiscard]] bool isTap() const { return item->role == Role::tap; }
  };

  // Held values are stored less the datum.
  Solids(ThreadPool& pool, const Domain& domain, double datum = 0) : pool_(&pool), obstacles_(domain), datum_(datum) {}

  static bool existIn(const Scene& scene);

  // A solid that the new scene has elsewhere was dragged there, and pushes the fluid in the next step if `isRunning`.
  bool adopt(const ScenePtr& scene, bool asVoxels, double time, bool isRunning);
  // Puts them where they are at the end of a step, with their velocities during it. Still ones cost nothing.
  bool advance(double time, float dt);

  // Whether any follows a formula of time, or is being dragged.
  [[nodiscard]] bool areMoving() const;
  void keepState(Snapshot& snapshot);

  [[nodiscard]] const Obstacles<2>& obstacles() const { return obstacles_; }
  // In the order of their numbers in `Obstacles::owner`: the solid items, then the taps.
  [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
  [[nodiscard]] int firstTap() const {
    return static_cast<int>(std::ranges::find_if(bodies_, &Body::isTap) - bodies_.begin());
  }
  // For each solid item in order: the value at which it holds a field, or none if it insulates.
  [[nodiscard]] std::span<const std::optional<float>> heldValues(std::string_view field) const {
    return held_.at(field);
  }
  void hold(std::string_view field, Grid<2>& values) const;
  // See `Picture::solids`.
  std::shared_ptr<const Image> image();

 private:
  [[nodiscard]] float thicknessOf(const Item& item) const;
  [[nodiscard]] Shape shapeAt(const Body& body, double time) const;
  void rebuild();
  void addCopy(const Shape& shape, int number);
  void addTap(const Shape& shape, int number);
  void supplyTap(const Shape& shape, int number);
  bool updateHeldValues(double time);
  void drawBody(const Shape& shape, float color, Image& image) const;

  ThreadPool* pool_;
  Obstacles<2> obstacles_;
  double datum_;
  ScenePtr scene_;
  bool asVoxels_ = false;
  // Of the velocities that the taps were last given.
  double time_ = 0;
  std::vector<Body> bodies_;
  std::map<std::string_view, std::vector<std::optional<float>>> held_;
  std::shared_ptr<const Image> image_;
  bool imageIsStale_ = true;
};

}  // namespace eddy
