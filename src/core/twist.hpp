// The algebra of a rigid body, which has one number for each way that it can move.
#pragma once

#include <array>

#include "core/vector.hpp"

namespace eddy {

// Along x, along y, and about its centre of mass.
constexpr int kWays = 3;
constexpr int kTurn = 2;

// A place, a velocity, or the forces and the torque: a part along each axis, and then a part about each axis that there
// is to turn about. Angles are in radians.
template <int D>
struct Screw {
  static constexpr int kParts = D == 2 ? 3 : 6;

  std::array<double, kParts> parts{};

  double& operator[](int way) { return parts[way]; }
  double operator[](int way) const { return parts[way]; }
  [[nodiscard]] Vec<D> linear() const {
    return perAxis<D>([this](int axis) { return static_cast<float>(parts[axis]); });
  }

  Screw& operator+=(const Screw& other) {
    for (int way = 0; way < kParts; ++way) parts[way] += other[way];
    return *this;
  }
  bool operator==(const Screw&) const = default;

  friend Screw operator*(double scale, Screw a) {
    for (double& part : a.parts) part *= scale;
    return a;
  }
  friend Screw operator+(Screw a, const Screw& b) { return a += b; }
  friend Screw operator-(Screw a, const Screw& b) { return a += -1 * b; }
};

using Twist = Screw<2>;

inline double dot(const Twist& a, const Twist& b) { return a[kX] * b[kX] + a[kY] * b[kY] + a[kTurn] * b[kTurn]; }

inline Twist twistOf(Vec2 linear, double turn) { return {{linear.x, linear.y, turn}}; }

// What a force does at an arm from the centre. Its dot product with a velocity is that point's speed along the force.
inline Twist leverOf(Vec2 arm, Vec2 force) { return twistOf(force, double{arm.x} * force.y - double{arm.y} * force.x); }
inline Screw<3> leverOf(Vec3 arm, Vec3 force) {
  const Vec3 torque = cross(arm, force);
  return {{force.x, force.y, force.z, torque.x, torque.y, torque.z}};
}

// Symmetric: a mass, from velocity to momentum; or its inverse, a mobility.
struct Matrix {
  std::array<Twist, kWays> rows{};

  static Matrix diagonal(const Twist& entries) {
    Matrix matrix;
    for (int way = 0; way < kWays; ++way) matrix.rows[way][way] = entries[way];
    return matrix;
  }

  Twist operator*(const Twist& a) const { return {{dot(rows[kX], a), dot(rows[kY], a), dot(rows[kTurn], a)}}; }
  Matrix operator+(Matrix other) const {
    for (int way = 0; way < kWays; ++way) other.rows[way] += rows[way];
    return other;
  }

  // += weight a a^T
  void addSquare(double weight, const Twist& a) {
    for (int way = 0; way < kWays; ++way) rows[way] += weight * a[way] * a;
  }

  // Gauss-Jordan. A mass is positive, so it needs no pivoting.
  [[nodiscard]] Matrix inverse() const {
    Matrix left = *this;
    Matrix right = diagonal({{1, 1, 1}});
    for (int pivot = 0; pivot < kWays; ++pivot) {
      const double scale = 1 / left.rows[pivot][pivot];
      for (Matrix* side : {&left, &right}) side->rows[pivot] = scale * side->rows[pivot];
      for (int way = 0; way < kWays; ++way) {
        const double factor = way == pivot ? 0 : -left.rows[way][pivot];
        for (Matrix* side : {&left, &right}) side->rows[way] += factor * side->rows[pivot];
      }
    }
    return right;
  }
};

inline Matrix operator*(double scale, Matrix a) {
  for (Twist& row : a.rows) row = scale * row;
  return a;
}

}  // namespace eddy
