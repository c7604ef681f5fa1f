// Reading and writing a flow: its fields by name, its list of state, and its measures.
#pragma once

#include <functional>
#include <string_view>

#include "engines/flow.hpp"

namespace eddy {

// Any row of the scene's fields. One that follows from the others is worked out in `scratch`.
template <int D>
Grid<D>& gridNamed(Flow<D>& flow, std::string_view name, Grid<D>& scratch);

// `reassemble` brings the method's equations up to date with restored solids. Tracers are exported under the name
// given.
template <int D>
State listState(Flow<D>& flow, const std::function<void()>& reassemble, const char* tracersName = "particles");

template <int D>
Measures measuresOf(Flow<D>& flow);

}  // namespace eddy
