#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engines/mac/loads.hpp"
#include "engines/mac/shedding.hpp"
#include "engines/mac/swept_momentum.hpp"

namespace eddy {

// Turns a flow into the dimensionless numbers that papers quote, and says when they cannot be believed.
template <int D>
class Gauges {
 public:
  explicit Gauges(const Flow<D>& flow) : flow_(&flow) {}

  void adopt(const ScenePtr& scene);
  // Records the loads that this step applies to moving solids, which differ a little from those of the flow it leaves.
  // Call it after viscosity. `correctPressure` must change only the pressure.
  void noteAppliedLoads(const std::function<void()>& correctPressure);
  // Call after each step.
  void followShedding(double time);
  [[nodiscard]] int solids() const { return static_cast<int>(bodies_.size()); }
  void measure(Measures& measures);
  // For each solid and wall, the field "surface_NAME": rows of x, y, cp and cf.
  void addSurfaces(State& state) const;
  // On each solid, without torques.
  std::span<const Load<D>> loads();
  [[nodiscard]] std::string warning() const;
  [[nodiscard]] std::string forceWarning() const;

  Shedding shedding;
  SweptMomentum<D> swept;
  // For each solid, if they move: the friction applied, and minus the pressure force that was not. Else empty.
  std::vector<Load<D>> applied;

 private:
  // For this many of the first solids.
  void updateLoads(std::size_t solids, bool withTorques);
  void measureSolids(Measures& measures);
  [[nodiscard]] bool reportsWall(Side side) const;
  void measureWall(Side side, Measures& measures) const;
  [[nodiscard]] double coefficientOf(double force) const { return 2 * force / density_ / (speed_ * speed_ * area_); }
  [[nodiscard]] int liftAxis() const { return axis_ == kY ? kX : kY; }
  // The low one of two opposite walls that are held at different temperatures.
  [[nodiscard]] std::optional<Side> heatedSide() const;
  [[nodiscard]] double reynolds() const { return hasSpeed_ && viscosity_ > 0 ? speed_ * length_ / viscosity_ : 0; }
  [[nodiscard]] double rayleigh() const;
  [[nodiscard]] bool isHeatedFromAbove() const;
  [[nodiscard]] double temperatureOf(Side side) const;

  const Flow<D>* flow_;
  double viscosity_ = 0;
  double density_ = 1;
  // The dynamic viscosity that the solver takes.
  double friction_ = 0;
  // The scene's scales; or else the first solid's size, and the mean speed of the inflow.
  double length_ = 1;
  double speed_ = 1;
  bool hasSpeed_ = false;
  // For the coefficients. In 2D it is the length; in 3D the first solid's frontal area, or a wing's planform.
  double area_ = 1;
  double frontalArea_ = 1;
  // The axis of the stream, and the direction along it.
  int axis_ = 0;
  double downstream_ = 1;
  std::vector<const Item*> bodies_;
  std::vector<Load<D>> loads_;
};

}  // namespace eddy
