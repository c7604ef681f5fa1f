#pragma once

#include <string_view>

#include "engines/engine.hpp"

namespace eddy {

// Reads NumPy's format, versions 1 to 3: floats or integers of either byte order, in C's order or Fortran's. An
// InputError says what is wrong, to follow the file's name.
Array readNpy(std::string_view bytes);

}  // namespace eddy
