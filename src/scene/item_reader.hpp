// Reads the parts of a scene document that describe things in the domain.
#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// The keys u, v, smoke, temperature and color.
FluidFormulas readFluid(const Entry& entry, const Constants& constants);

Item readItem(const Entry& entry, const Constants& constants);

}  // namespace eddy
