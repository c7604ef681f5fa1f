// Reading and writing a flow: its fields by name, its list of state, and its measures.
#pragma once

#include <functional>
#include <string_view>

#include "engines/flow.hpp"

namespace eddy {

// Any row of the scene's fields. One that follows from the others is worked out in `scratch`.
Grid<2>& gridNamed(Flow& flow, std::string_view name, Grid<2>& scratch);

// `reassemble` brings the method's equations up to date with restored solids. Tracers are exported under the name
// given.
State listState(Flow& flow, const std::function<void()>& reassemble, const char* tracersName = "particles");

Measures measuresOf(Flow& flow);

}  // namespace eddy
