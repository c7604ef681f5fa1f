// Reads the parts of a scene document that describe things in the domain.
#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// Rejects any key but these, and says so if one is a field that this engine lacks.
void allowOnly(const Entry& entry, const EngineSchema& schema, const Names& keys);

// The carried fields that are given, and `color`.
FluidFormulas readFluid(const Entry& entry, const Constants& constants, const EngineSchema& schema,
                        Varies varies = Varies::freely);

Item readItem(const Entry& entry, const Constants& constants, const EngineSchema& schema);

}  // namespace eddy
