#pragma once

#include <array>

#include "gl/texture.hpp"
#include "session/color_scale.hpp"

namespace eddy {

inline void uploadColormap(Colormap map, gl::Texture& texture) {
  // An odd count puts an entry at the very middle of a signed map.
  constexpr int kEntries = 241;
  std::array<std::array<std::uint8_t, 4>, kEntries> entries{};
  for (int entry = 0; entry < kEntries; ++entry)
    entries[entry] = colorAt(map, static_cast<float>(entry) / (kEntries - 1)).bytes();
  texture.assign(kEntries, 1, gl::kBytes, entries.data());
}

}  // namespace eddy
