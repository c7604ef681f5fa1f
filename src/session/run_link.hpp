#pragma once

#include <string>

#include "session/timeline.hpp"

namespace eddy {

struct RunLink {
  std::string text;
  // If not, it is the link of the set-up alone.
  bool reruns = true;
};

// The link that runs as one pane of this run has, with some keys of the view changed.
RunLink linkOfRun(Timeline& timeline, std::size_t pane, Overrides view = {});

}  // namespace eddy
