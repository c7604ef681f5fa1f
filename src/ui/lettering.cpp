#include "ui/lettering.hpp"

#include <imgui_internal.h>

#include <bit>
#include <map>
#include <tuple>

#include "gl/texture.hpp"

namespace eddy::lettering {
namespace {

constexpr std::size_t kMostLabels = 200;

const Page* letterer = nullptr;
float ratio = 1;
std::map<std::tuple<std::string, theme::Font, float>, gl::Texture> labels;

bool hasEveryLetter(const ImFont& font, std::string_view text) {
  for (unsigned letter = 0; !text.empty();) {
    text.remove_prefix(ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size()));
    if (letter > '~' && font.FindGlyphNoFallback(static_cast<ImWchar>(letter)) == nullptr) return false;
  }
  return true;
}

}  // namespace

void use(const Page& page, float pixelRatio) {
  if (pixelRatio != ratio || labels.size() > kMostLabels) forget();
  letterer = &page;
  ratio = pixelRatio;
}

void forget() { labels.clear(); }

std::optional<Label> labelFor(std::string_view text, theme::Font font, float width) {
  if (hasEveryLetter(*theme::font(font), text)) return std::nullopt;
  const auto [place, isNew] = labels.try_emplace({std::string(text), font, width});
  gl::Texture& texture = place->second;
  if (isNew) {
    const auto [across, cover] = letterer->letter(std::string(text), ratio * theme::font(font)->FontSize,
                                                  font == theme::Font::strong, ratio * width);
    std::vector<ImU32> pixels;
    pixels.reserve(cover.size());
    for (const std::uint8_t alpha : cover) pixels.push_back(theme::rgb(0xFFFFFF, alpha));
    texture.assign(across, static_cast<int>(cover.size()) / across, gl::kBytes, pixels.data());
  }
  return Label{std::bit_cast<ImTextureID>(std::uintptr_t{texture.name()}),
               ImVec2(static_cast<float>(texture.width()), static_cast<float>(texture.height())) / ratio};
}

}  // namespace eddy::lettering
