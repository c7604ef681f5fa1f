// Reads the parts of a scene document that describe things in the domain.
#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// `fields` are the keys of the carried fields. It reads those and `color`.
FluidFormulas readFluid(const Entry& entry, const Constants& constants, const Names& fields);

Item readItem(const Entry& entry, const Constants& constants, const Names& fields);

}  // namespace eddy
