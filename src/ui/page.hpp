#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace eddy {

// Text as the browser draws it. There is a byte of cover for each pixel, top row first.
struct Lettering {
  int width = 0;
  std::vector<std::uint8_t> cover;
};

// What the lab needs of the web page around it.
struct Page {
  std::function<void(const std::string& link, const std::string& title)> showScene;
  // The topic is "error", "run", "gpu" or "restart". A notice can be withdrawn by it once it no longer holds.
  std::function<void(const std::string& message, const std::string& topic)> showNotice;
  std::function<void(const std::string& topic)> withdrawNotice;
  // Opens a real text field over a setting's value, so that phone keyboards and the clipboard work.
  std::function<void(const std::string& key)> askForValue;
  std::function<void()> openPicker;
  // In device pixels. Lines are broken at `width` unless that is zero.
  std::function<Lettering(const std::string& text, float lineHeight, bool isStrong, float width)> letter;
};

}  // namespace eddy
