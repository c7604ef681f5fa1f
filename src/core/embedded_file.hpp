#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace eddy {

// A file that the build compiled into the program; see `eddy_embed` in the CMake modules.
struct EmbeddedFile {
  // Without folder or extension.
  std::string_view name;
  std::string_view contents;
};

// Empty if there is no such file.
inline std::string_view contentsOf(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  return file == files.end() ? std::string_view() : file->contents;
}

}  // namespace eddy
