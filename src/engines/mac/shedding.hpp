#pragma once

#include <array>
#include <cstddef>

namespace eddy {

// Finds the cycles in a lift force as it comes, one sample at a time.
class Shedding {
 public:
  struct Summary {
    // Zero unless the force is swinging and not dying away.
    int cycles = 0;
    double period = 0;
    // Over the last cycle.
    double meanDrag = 0;
    double peakDrag = 0;
    double peakLift = 0;
  };

  // Forces are given as coefficients.
  void add(double time, double drag, double lift);
  // Of the latest cycles, as far back as they agree with the last in length and height.
  [[nodiscard]] Summary summary() const;

 private:
  static constexpr std::size_t kKept = 16;

  // From one rise of the lift through its middle to the next.
  struct Cycle {
    double length = 0;
    double swing = 0;
    double meanDrag = 0;
    double peakDrag = 0;
    double peakLift = 0;
  };

  struct Sample {
    double time = 0;
    double lift = 0;
  };

  void endCycle(double time);

  std::array<Cycle, kKept> cycles_{};
  std::size_t count_ = 0;
  Sample last_;
  // The cycle now running: when it began, its largest drag, and the integral of its drag.
  double start_ = -1;
  double peakDrag_ = 0;
  double impulse_ = 0;
  // The lift's last turning points, and which way it is going.
  double crest_ = 0;
  double trough_ = 0;
  double furthest_ = 0;
  bool isRising_ = true;
  bool isArmed_ = false;
};

}  // namespace eddy
