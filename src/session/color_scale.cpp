#include "session/color_scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <span>

#include "engines/black_body.hpp"

namespace eddy {
namespace {

// Evenly spaced colours. Inferno and viridis are by van der Walt, Smith and Firing (CC0). Lightness rises steadily
// along mist, and away from the middle of ice and fire.
constexpr std::array<std::uint32_t, 13> kInferno{0x000004, 0x110A30, 0x320A5E, 0x57106E, 0x781C6D, 0x9A2865, 0xBC3754,
                                                 0xD84C3E, 0xED6925, 0xF98E09, 0xFBB61A, 0xF4DF53, 0xFCFFA4};
constexpr std::array<std::uint32_t, 13> kViridis{0x440154, 0x481F70, 0x443983, 0x3B528B, 0x31688E, 0x287C8E, 0x21918C,
                                                 0x20A486, 0x35B779, 0x5EC962, 0x90D743, 0xC8E020, 0xFDE725};
constexpr std::array<std::uint32_t, 8> kMist{0x060912, 0x12234A, 0x1D437F, 0x2769AB,
                                             0x3F93C8, 0x74BBDB, 0xB8DDEA, 0xFFFAF0};
constexpr std::array<std::uint32_t, 11> kIceFire{0xD5F6FF, 0x6CCBF5, 0x2E94E0, 0x265EB0, 0x1B3160, 0x0A0B12,
                                                 0x561C2B, 0xA52A33, 0xE55A2B, 0xFCA649, 0xFFEFB8};
// A glowing body from 650 K to 1450 K, as a camera that it dazzles sees it.
constexpr std::array<std::uint32_t, 9> kBlackBody{0x000000, 0x2A0300, 0x640900, 0xA31600, 0xDC2E02,
                                                  0xFA5506, 0xFF7F14, 0xFFA830, 0xFFD06A};
// It has no dark end, which shading would be mistaken for.
constexpr std::array<std::uint32_t, 7> kVortex{0x2F5BEA, 0x6A55EE, 0xB04FDC, 0xEA559F, 0xFF7D5C, 0xFFB63D, 0xFFF07A};
constexpr std::array<std::uint32_t, 2> kGrey{0x000000, 0xFFFFFF};

Color alongStops(std::span<const std::uint32_t> stops, float fraction) {
  const float position = fraction * static_cast<float>(stops.size() - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  const float t = position - static_cast<float>(index);
  const Color a = Color::fromHex(stops[index]);
  const Color b = Color::fromHex(stops[index + 1]);
  return {std::lerp(a.red, b.red, t), std::lerp(a.green, b.green, t), std::lerp(a.blue, b.blue, t)};
}

float roundUp(float value) {
  const float decade = std::pow(10.0F, std::floor(std::log10(value)));
  for (const float step : {1.0F, 1.5F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 8.0F}) {
    if (step * decade >= value) return step * decade;
  }
  return 10 * decade;
}

ColorScale scaleFor(const FieldSpec& field) {
  const std::array maps{Colormap::mist, Colormap::inferno, Colormap::iceFire, Colormap::iceFire};
  return {field.legend.empty() ? field.label : field.legend, "", maps[static_cast<std::size_t>(field.colorRange)],
          field.colorRange == ColorRange::symmetric ? -1.0F : 0.0F};
}

// A few extreme cells would otherwise leave the rest of the picture blank.
float typicalSizeIn(const Picture& picture) { return std::min(picture.largestMagnitude, 4 * picture.rootMeanSquare); }

ColorScale fitted(ColorScale scale, float wanted, const ColorScale& previous) {
  if (wanted > 1e-30F && wanted < 1e30F) {
    const bool stillSuits =
        previous.label == scale.label && wanted < 1.1F * previous.high && wanted > 0.5F * previous.high;
    scale.high = stillSuits ? previous.high : roundUp(wanted);
  }
  scale.low *= scale.high;
  return scale;
}

// Round numbers at both ends, which only move apart.
ColorScale withEnds(ColorScale scale, Range extent, const ColorScale& previous) {
  if (previous.label == scale.label)
    extent = {std::min<double>(extent.min, previous.low), std::max<double>(extent.max, previous.high)};
  const double step = std::pow(10, std::floor(std::log10(std::max(extent.max - extent.min, 1e-6)) - 0.5));
  scale.low = static_cast<float>(step * std::floor(extent.min / step + 0.1));
  scale.high =
      std::max(static_cast<float>(step * std::ceil(extent.max / step - 0.1)), scale.low + static_cast<float>(step));
  return scale;
}

constexpr float kInkLegendReach = 3;

// Coloured smoke can be denser than white; this is the curve that the page's shader uses too.
float expose(float value) { return 1 - std::exp(-1.8F * std::max(value, 0.0F)); }

}  // namespace

Color colorAt(Colormap map, float fraction) {
  const float within = fraction > 0 ? std::min(fraction, 1.0F) : 0;
  switch (map) {
    case Colormap::inferno: return alongStops(kInferno, within);
    case Colormap::viridis: return alongStops(kViridis, within);
    case Colormap::iceFire: return alongStops(kIceFire, within);
    case Colormap::blackBody: return alongStops(kBlackBody, within);
    case Colormap::flame: return {expose(glowAt(within)[0]), expose(glowAt(within)[1]), expose(glowAt(within)[2])};
    case Colormap::vortex: return alongStops(kVortex, within);
    case Colormap::grey: return alongStops(kGrey, within);
    case Colormap::blueWhiteRed: {
      const float c = 2 * within - 1;
      return {std::min(1 + c, 1.0F), 1 - c * c, std::min(1 - c, 1.0F)};
    }
    case Colormap::automatic:
    case Colormap::mist: break;
  }
  return alongStops(kMist, within);
}

Color ColorScale::at(float fraction, std::size_t band) const {
  if (inks.empty()) return colorAt(map, std::pow(std::max(fraction, 0.0F), gamma));
  const float density = kInkLegendReach * fraction;
  return {expose(density * inks[band].red), expose(density * inks[band].green), expose(density * inks[band].blue)};
}

ColorScale ColorScale::asLegend() const {
  ColorScale legend = *this;
  if (!inks.empty()) legend.high *= kInkLegendReach;
  if (glow) {
    legend.low = static_cast<float>(glow->min);
    legend.high = static_cast<float>(glow->max);
  }
  return legend;
}

std::vector<Color> inksOf(const Scene& scene, double time) {
  constexpr std::size_t kMostInks = 4;
  std::vector<Color> inks;
  const auto add = [&](const FluidFormulas& fluid, Vec2 place, double when) {
    if (fluid["smoke"] == nullptr || inks.size() == kMostInks) return;
    const auto part = [&](int k) {
      return static_cast<float>(std::fmax(fluid.color[k].at(place.x, place.y, when), 0));
    };
    const Color ink{part(0), part(1), part(2)};
    if (std::ranges::count(inks, ink.hex(), &Color::hex) == 0) inks.push_back(ink);
  };
  for (const Item& item : scene.items) add(item.fluid, {item.shape.x.atTime(time), item.shape.y.atTime(time)}, time);
  for (const float along : {0.15F, 0.4F, 0.6F, 0.85F}) {
    const Vec2 place = along * Vec2{scene.domain.width(), scene.domain.height()};
    add(scene.initial, place, 0);
    for (const SideFormulas& stretch : std::views::join(scene.sides)) add(stretch.fluid, place, time);
  }
  // The brush goes round the colour wheel.
  return inks.empty() ? std::vector<Color>{{1, 0.06F, 0.06F}, {0.06F, 1, 0.06F}, {0.06F, 0.06F, 1}} : inks;
}

ColorScale chooseScale(const FieldSpec& field, const ViewSettings& view, const Picture& picture,
                       const ColorScale& previous) {
  if (picture.landscape.ground.width > 0)
    return {"Height", "", Colormap::viridis, 0, roundUp(std::max(picture.largestMagnitude, 1e-9F))};
  if (!picture.volume.vortices.empty() && !view.space.hasSlice) {
    const Colormap map = view.colormap == Colormap::automatic ? Colormap::vortex : view.colormap;
    return fitted({kVortexSpeed, "", map}, picture.volume.fastestVortex, previous);
  }
  if (picture.glow) return {.label = "Flame temperature", .unit = "", .map = Colormap::flame, .glow = picture.glow};
  ColorScale scale = scaleFor(field);
  if (view.colormap != Colormap::automatic) scale.map = view.colormap;
  if (picture.field.channels > 1) scale.map = Colormap::grey;
  if (picture.field.channels == 1 && field.name == "smoke") scale.gamma = view.gamma;
  if (field.colorRange == ColorRange::extremes) return withEnds(scale, picture.extent, previous);
  if (view.range == 0 && field.colorRange != ColorRange::unit) return fitted(scale, typicalSizeIn(picture), previous);
  if (view.range > 0) scale.high = view.range;
  scale.low *= scale.high;
  return scale;
}

ColorScale chooseSignedScale(std::string_view label, const Picture& picture, const ColorScale& previous) {
  return fitted({label, "", Colormap::iceFire, -1, 1}, typicalSizeIn(picture), previous);
}

std::vector<std::uint8_t> paintField(const Image& field, const ColorScale& scale, int zoom) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(static_cast<std::size_t>(3) * field.width * field.height);
  for (int y = zoom * field.height - 1; y >= 0; --y) {
    for (int x = 0; x < zoom * field.width; ++x) {
      const float* cell = &field.values[(y / zoom * field.width + x / zoom) * field.channels];
      const auto level = [&](int channel) { return (cell[channel] - scale.low) / (scale.high - scale.low); };
      const Color color =
          field.channels == 1 ? scale.at(level(0)) : Color{expose(level(0)), expose(level(1)), expose(level(2))};
      std::ranges::copy_n(color.bytes().begin(), 3, std::back_inserter(bytes));
    }
  }
  return bytes;
}

}  // namespace eddy
