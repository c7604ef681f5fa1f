#pragma once

#include <cmath>
#include <utility>

namespace eddy {

// The scalars of preconditioned MINRES (Paige and Saunders 1975), which solves A x = b for a symmetric A that need not
// be positive. Lanczos's process gives vectors v and z = M v, and rotations turn those into directions w to move x in.
class Minres {
 public:
  // w_new = ofZ z - ofLast w - ofOlder w_old,  and  x += step w_new.
  struct Update {
    float ofZ;
    float ofLast;
    float ofOlder;
    float step;
  };

  // From the square root of r . M r.
  explicit Minres(double norm) : gamma_(norm), residual_(norm) {}

  // In that same norm.
  [[nodiscard]] double residual() const { return std::abs(residual_); }
  // v_new = A z - delta / norm() v - normRatio() v_old,  where delta = z . A z and z is scaled to unit norm.
  [[nodiscard]] double norm() const { return gamma_; }
  [[nodiscard]] double normRatio() const { return gamma_ / lastGamma_; }

  // Takes delta and the norm of v_new.
  Update rotate(double delta, double nextGamma) {
    const double lead = cosine_ * delta - lastCosine_ * sine_ * gamma_;
    const double diagonal = std::hypot(lead, nextGamma);
    const double ofLast = sine_ * delta + lastCosine_ * cosine_ * gamma_;
    const double ofOlder = lastSine_ * gamma_;
    const double inverse = diagonal > 0 ? 1 / diagonal : 0;
    lastCosine_ = std::exchange(cosine_, lead * inverse);
    lastSine_ = std::exchange(sine_, nextGamma * inverse);
    lastGamma_ = std::exchange(gamma_, nextGamma);
    const double step = cosine_ * residual_;
    residual_ *= -sine_;
    return {static_cast<float>(inverse), static_cast<float>(ofLast * inverse), static_cast<float>(ofOlder * inverse),
            static_cast<float>(step)};
  }

 private:
  double gamma_;
  double residual_;
  double lastGamma_ = 1;
  double cosine_ = 1;
  double lastCosine_ = 1;
  double sine_ = 0;
  double lastSine_ = 0;
};

}  // namespace eddy
