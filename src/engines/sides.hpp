#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "engines/fluid.hpp"
#include "numerics/halo.hpp"

namespace eddy {

// Of a cell's length of an inflow, the part that brings liquid. It is all of one that gives no `liquid`.
template <int D>
Float4 wetFractionOn(const SideFormulas& stretch, Vec4<D> points, double time, float dx);

// Turns the kinds of a domain's sides into boundary values for each carried field.
template <int D>
class Sides {
 public:
  Sides(Fluid<D>& fluid, const SidesFormulas& formulas);
  Sides(const Sides&) = delete;
  Sides& operator=(const Sides&) = delete;

  // Works out what walls and inflows give at this time.
  void update(const ScenePtr& scene, double time, float ambient);

  [[nodiscard]] const EdgeRules& rulesFor(std::string_view field) const { return boundaries_.at(field).rules; }
  // Whether any side gives the field a value other than zero.
  [[nodiscard]] bool bring(std::string_view field) const { return largestOf(field) != 0; }
  [[nodiscard]] float largestOf(std::string_view field) const;

 private:
  struct Boundary {
    const FieldSpec* spec;
    Vec<D> offset;
    Index<D> samples;
    double datum;
    EdgeRules rules{};
    PerSide<std::vector<float>> values{};
  };

  [[nodiscard]] Float4 valuesOn(const Boundary& boundary, const SideFormulas& stretch, Vec4<D> points, double time,
                                float ambient) const;

  Domain domain_;
  ScenePtr updatedFor_;
  bool hasAir_ = false;
  std::map<std::string_view, Boundary> boundaries_;
};

}  // namespace eddy
