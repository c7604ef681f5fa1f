// From a field's values to colours.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"
#include "engines/picture.hpp"
#include "settings/view.hpp"

namespace eddy {

struct ColorScale {
  std::string_view label;
  std::string unit;
  Colormap map = Colormap::mist;
  float low = 0;
  float high = 1;
  float gamma = 1;
  // Coloured smoke has no map. Its legend has a band for each of these.
  std::vector<Color> inks{};
  // The light of a flame runs from 0 to 1. Its legend gives these temperatures instead.
  std::optional<Range> glow{};

  // `fraction` is of the way from low to high.
  [[nodiscard]] Color at(float fraction, std::size_t band = 0) const;
  [[nodiscard]] std::size_t bands() const { return std::max<std::size_t>(inks.size(), 1); }
  // Coloured smoke goes on getting brighter past `high`, so its legend goes further.
  [[nodiscard]] ColorScale asLegend() const;
  [[nodiscard]] bool looksLike(const ColorScale& other) const {
    return label == other.label && map == other.map && gamma == other.gamma && inks.empty() == other.inks.empty();
  }
};

constexpr std::string_view kVortexSpeed = "Speed of vortices";

// What a legend shows for lava.
inline ColorScale lavaScale() { return {"Lava temperature", "K", Colormap::blackBody, 650, 1450}; }

// `fraction` runs from 0 at the low end of the map to 1 at the high end.
Color colorAt(Colormap map, float fraction);

// The range is a round number, and stays as it was while that still suits, so that colours do not flicker.
ColorScale chooseScale(const FieldSpec& field, const ViewSettings& view, const Picture& picture,
                       const ColorScale& previous);

// A few of the colours that a scene gives its smoke at this time.
std::vector<Color> inksOf(const Scene& scene, double time);

ColorScale chooseSignedScale(std::string_view label, const Picture& picture, const ColorScale& previous);

// RGB bytes, top row first, with each cell a square of `zoom` pixels.
std::vector<std::uint8_t> paintField(const Image& field, const ColorScale& scale, int zoom);

}  // namespace eddy
