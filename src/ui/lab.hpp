#pragma once

#include <functional>
#include <string>

#include "render/viewport.hpp"
#include "ui/backends.hpp"

namespace eddy {

// What the lab needs of the web page around it.
struct Page {
  std::function<void(const std::string& link, const std::string& title)> showScene;
  std::function<void(const std::string& message)> showNotice;
};

// What the user is working on: a scene, and whether it plays. Scenes are resolved here, on the page's thread, so that
// controls, errors and the link never wait for a step. Failures go to the reply, or else to a notice.
class Lab {
 public:
  using Reply = Runner::Reply;

  Lab(int threads, Page page);

  void load(const std::string& source, const Reply& reply = {});
  void set(const std::string& key, const std::string& value, const Reply& reply = {});
  void set(const Parameter& parameter, double value) { set(parameter.key, parameter.format(value)); }
  void play() { playing_ = true; }
  void pause();
  void togglePlay() { isPlaying() ? pause() : play(); }
  // Pauses first.
  void step(std::int64_t steps, const Reply& reply = {});
  // At full speed, until it is paused. A time that has passed is reached by starting again.
  void runUntil(double time, const Reply& reply);
  void reset();
  void stroke(const Stroke& stroke);
  // Paints obstacle cells along a path in the scene's units, or erases them.
  void paint(std::span<const Vec2> path, bool erases);
  // `grabbed` is the scene as it was when the drag began.
  void moveItem(const Scene& grabbed, std::size_t item, Vec2 shift);
  void setCurve(const std::string& key, std::span<const Keyframe> frames);
  // Turns the camera of a 3D scene by degrees around and up, and multiplies its zoom.
  void orbit(Vec2 degrees, float zoom);
  void lookAt(const Framing& framing);
  void showArrows(bool show) { backends_.showArrows(show); }
  // Runs after all that was asked for before it.
  void post(Runner::Command command, const Reply& reply);
  // Only for use within such a command.
  [[nodiscard]] const History& history() const { return backends_.history(); }
  void loseContext();
  void restoreContext();

  // `seconds` of real time have passed. Returns whether there is a new frame.
  bool advance(double seconds);
  [[nodiscard]] bool isBusy() { return playing_ || !backends_.isIdle(); }

  [[nodiscard]] bool isPlaying() const { return playing_ || hurried_ > 0; }
  [[nodiscard]] int threads() const { return backends_.threads(); }
  [[nodiscard]] bool isOnGpu() const { return backends_.isOnGpu(); }
  // Null until the first scene has loaded. It can be ahead of the frame's.
  [[nodiscard]] const ScenePtr& scene() const { return scene_; }
  [[nodiscard]] const Frame& frame() const { return backends_.shown().frame(); }
  [[nodiscard]] double millisecondsPerStep() const { return backends_.shown().millisecondsPerStep(); }

 private:
  void change(const std::function<ScenePtr()>& resolve, bool fromStart, const Reply& reply);
  void adopt(const ScenePtr& scene);
  void report(const std::optional<Failure>& failure, const Reply& reply) const;

  Page page_;
  Backends backends_;
  // Why the scene is not on the GPU that it asks for, as last told to the user.
  std::string gpuObstacle_;
  bool hasContext_ = true;
  ScenePtr scene_;
  bool playing_ = false;
  // How many calls of `runUntil` have yet to end.
  int hurried_ = 0;
};

}  // namespace eddy
