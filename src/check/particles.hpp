#pragma once

#include "check/fields.hpp"

namespace eddy::check {

// The rows of `given`, which may be in any order, put in that of the nearest rows of `expected`. Both have one shape.
// `scales` is a difference that counts as small in each column.
Array inOrderOf(const Array& expected, const Array& given, const std::vector<double>& scales, double dx);

}  // namespace eddy::check
