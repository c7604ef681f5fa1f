// What any flow says of a run whose numbers cannot be believed. Each notice names a cause and its cure.
#pragma once

#include "scene/text.hpp"

namespace eddy {

template <int D>
struct Flow;

// Call after anything but a step has changed the flow. Its energy may not grow from here unless something feeds it.
template <int D>
void restartChecks(Flow<D>& flow);
template <int D>
Names noticesOf(Flow<D>& flow);

}  // namespace eddy
