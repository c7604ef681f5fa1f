// Text in scripts that the page's own fonts lack. The browser draws it, so it is shaped and ordered as it should be.
#pragma once

#include <optional>
#include <string_view>

#include "ui/page.hpp"
#include "ui/theme.hpp"

namespace eddy::lettering {

struct Label {
  ImTextureID texture;
  ImVec2 size;
};

// Before each frame.
void use(const Page& page, float pixelRatio);
// For when the GL context has gone.
void forget();

// None if the font has every letter. Lines are broken at `width` unless that is zero.
std::optional<Label> labelFor(std::string_view text, theme::Font font, float width);

}  // namespace eddy::lettering
