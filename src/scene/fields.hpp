// The registry of fields. Scene keys, boundary values, advection, the hash, checkpoints, export, views and the memory
// estimate all follow from its rows, so a new carried scalar is one row here and a stage for its physics.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/domain.hpp"
#include "scene/units.hpp"

namespace eddy {

enum class Transport : std::uint8_t {
  // It follows from the other fields.
  none,
  // A component of the velocity.
  momentum,
  // It rides on the particles if there are any, and the flux form keeps it within its bounds.
  dye,
  // It stays on the grid, and the flux form steps it together with the velocity.
  heat,
};

// What walls and solids do to a carried scalar.
enum class AtWalls : std::uint8_t {
  // None crosses them, solids hold none, and fluid from outside has none unless an inflow gives it.
  sealed,
  // One that is given a value holds it, and the others insulate. Fluid that is given none has the `ambient` value.
  held,
};

// Where a view's colour bar ends: at 0 and 1, at 0 and a typical size, at ± that size, or at the field's extremes.
enum class ColorRange : std::uint8_t { unit, magnitude, symmetric, extremes };

struct FieldSpec {
  std::string_view name;
  // In the list of views, which leaves out a field without one; and over the colour bar, if that says more.
  std::string_view label{};
  std::string_view legend{};
  Unit unit = Unit::none;
  // On a staggered grid.
  Site site = Site::centre;
  Transport transport = Transport::none;
  AtWalls atWalls = AtWalls::sealed;
  ColorRange colorRange = ColorRange::unit;
  // For a channel of coloured smoke, which part of the colour it is. It is stored times the smoke's density, so that it
  // mixes and fades as that does.
  int tint = -1;
  bool needsDepth = false;

  // The key that gives its value in `initial`, in a source and on a side.
  [[nodiscard]] constexpr std::string_view key() const { return tint < 0 ? name : "smoke"; }
  // By the formulas of forces and sources.
  [[nodiscard]] constexpr bool isReadable() const { return tint < 0 && name != "divergence"; }
  [[nodiscard]] constexpr bool isScalar() const { return transport == Transport::dye || transport == Transport::heat; }
};

constexpr std::array<std::string_view, 3> kComponentNames{"u", "v", "w"};
constexpr std::array<std::string_view, 3> kAxisNames{"x", "y", "z"};

// The first is the usual view.
constexpr auto kFields = std::to_array<FieldSpec>({
    {.name = "smoke", .label = "Smoke", .legend = "Smoke density", .transport = Transport::dye},
    {.name = "red", .transport = Transport::dye, .tint = 0},
    {.name = "green", .transport = Transport::dye, .tint = 1},
    {.name = "blue", .transport = Transport::dye, .tint = 2},
    {.name = "u", .unit = Unit::speed, .site = Site::xFace, .transport = Transport::momentum},
    {.name = "v", .unit = Unit::speed, .site = Site::yFace, .transport = Transport::momentum},
    {.name = "w", .unit = Unit::speed, .site = Site::zFace, .transport = Transport::momentum, .needsDepth = true},
    {.name = "speed", .label = "Speed", .unit = Unit::speed, .colorRange = ColorRange::magnitude},
    {.name = "vorticity", .label = "Vorticity", .unit = Unit::rate, .colorRange = ColorRange::symmetric},
    {.name = "pressure", .label = "Pressure", .unit = Unit::pressure, .colorRange = ColorRange::symmetric},
    {.name = "divergence", .label = "Divergence", .legend = "Divergence × dt", .colorRange = ColorRange::symmetric},
    {.name = "temperature",
     .label = "Temperature",
     .transport = Transport::heat,
     .atWalls = AtWalls::held,
     .colorRange = ColorRange::extremes},
    {.name = "fuel", .label = "Fuel", .transport = Transport::dye},
    {.name = "vorticity_x", .unit = Unit::rate, .needsDepth = true},
    {.name = "vorticity_y", .unit = Unit::rate, .needsDepth = true},
    {.name = "vorticity_z", .unit = Unit::rate, .needsDepth = true},
    {.name = "q_criterion",
     .label = "Q criterion",
     .unit = Unit::squaredRate,
     .colorRange = ColorRange::symmetric,
     .needsDepth = true},
});

}  // namespace eddy
