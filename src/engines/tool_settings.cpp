#include "engines/tool_settings.hpp"

namespace eddy {

const Table<ToolSettings>& toolTable() {
  using S = ToolSettings;
  static const Table<S> table{
      row<&S::tool>({.key = "tool",
                     .label = "Tool",
                     .choices = {{"swirl", "Add smoke and stir", Tool::swirl},
                                 {"smoke", "Add smoke", Tool::smoke},
                                 {"push", "Stir (or drag with the right button)", Tool::push}},
                     .help = "What a finger or the left mouse button does.",
                     .effect = Effect::view}),
      row<&S::brush>({.key = "brush",
                      .label = "Brush size",
                      .group = "Brush",
                      .initial = 0.05,
                      .range = {0.001, 0.25},
                      .logarithmic = true,
                      .help = "The brush's radius, as a fraction of the domain's height.",
                      .effect = Effect::view}),
  };
  return table;
}

}  // namespace eddy
