#pragma once

#include <array>
#include <bitset>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/fields.hpp"

namespace eddy {

// The named numbers that a formula may use, besides x, y and t.
struct Constants : std::map<std::string, double> {
  using map::map;

  // Of the domain. With one, a formula may use z and the fields of 3D too, unless a constant has their name.
  double depth = 0;
};

// By the rows of `kFields`.
using FieldSet = std::bitset<kFields.size()>;
using FieldValues = std::array<double, kFields.size()>;

struct Keyframe {
  double time;
  double value;

  bool operator==(const Keyframe&) const = default;
};

// A number in a scene: a constant, an expression compiled once, or keyframes joined by straight lines. Copies share
// their compiled form, so only one thread may evaluate a formula.
class Formula {
 public:
  Formula() = default;
  explicit Formula(double constant) : constant_(constant) {}
  // Times must increase.
  explicit Formula(std::vector<Keyframe> keyframes);
  Formula(const std::string& expression, const Constants& constants);

  // Whether formulas already give this name a meaning.
  static bool isReserved(const std::string& name);

  [[nodiscard]] double at(double x, double y, double t) const { return at({x, y, 0}, t); }
  [[nodiscard]] double at(Vector<double, 3> point, double t) const;
  // For one that reads fields.
  [[nodiscard]] double at(Vector<double, 3> point, double t, const FieldValues& fields) const;
  [[nodiscard]] float atTime(double t) const { return static_cast<float>(at(0, 0, t)); }

  [[nodiscard]] bool variesInSpace() const { return variesInSpace_; }
  // One that reads any varies in space and in time.
  [[nodiscard]] FieldSet fieldsRead() const { return fieldsRead_; }
  // What it costs for each cell that it covers.
  [[nodiscard]] double work() const { return variesInSpace_ ? static_cast<double>(length_) : 1; }
  [[nodiscard]] bool variesInTime() const { return variesInTime_; }
  [[nodiscard]] const std::vector<Keyframe>& keyframes() const { return keyframes_; }
  // The values of the constants that it uses.
  [[nodiscard]] const std::vector<double>& inputs() const { return inputs_; }

 private:
  struct Program;

  double constant_ = 0;
  std::size_t length_ = 0;
  FieldSet fieldsRead_;
  bool variesInSpace_ = false;
  bool variesInTime_ = false;
  std::vector<double> inputs_;
  std::vector<Keyframe> keyframes_;
  std::shared_ptr<Program> program_;
};

}  // namespace eddy
