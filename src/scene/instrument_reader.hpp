// Reads the parts of a scene document that say what to measure and plot.
#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

Scales readScales(const Entry& entry, const Constants& constants);

// Gives each solid and probe that lacks one a name such as "solid2", and rejects two of one name.
void nameItems(std::vector<Item>& items);

// Published values whose `when` does not hold are left out.
PlotSpec readPlot(const Entry& entry, const Constants& constants, std::span<const Item> items);

}  // namespace eddy
