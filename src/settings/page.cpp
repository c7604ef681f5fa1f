#include "settings/page.hpp"

namespace eddy {

[[clang::minsize]] const Table<PageSettings>& pageTable() {
  using S = PageSettings;
  static const Table<S> table{
      row<&S::dock>({.key = "dock",
                     .label = "Dock",
                     .choices = {{"none", "None", Dock::none},
                                 {"measure", "Measure", Dock::measure},
                                 {"inside", "Inside", Dock::inside},
                                 {"compare", "Compare", Dock::compare},
                                 {"check", "Check", Dock::check},
                                 {"edit", "Edit", Dock::edit},
                                 {"save", "Save", Dock::save},
                                 {"share", "Share", Dock::share},
                                 {"controls", "Controls", Dock::controls},
                                 {"help", "Help", Dock::help}},
                     .help = "What is open beside the picture.",
                     .effect = Effect::view}),
      row<&S::speed>({.key = "speed",
                      .label = "Playback speed",
                      .group = "Scene",
                      .initial = 1,
                      .range = {0.01, 100},
                      .slider = {0.05, 8},
                      .logarithmic = true,
                      .unit = "×",
                      .help = "How fast the page plays. A machine that cannot keep up plays in slow motion.",
                      .effect = Effect::view}),
      row<&S::pace>({.key = "pace",
                     .label = "Pace",
                     .initial = 1,
                     .range = {1e-9, 1e9},
                     .unit = "time/second",
                     .help = "The simulated time that passes in a real second at speed 1.",
                     .effect = Effect::view}),
      row<&S::paused>(
          {.key = "paused", .label = "Paused", .help = "Opens the page paused at step 0.", .effect = Effect::view}),
      row<&S::atStep>({.key = "at_step",
                       .label = "Open at step",
                       .range = {0, 1e9},
                       .help = "The page runs this many steps, and pauses.",
                       .effect = Effect::view}),
      row<&S::atStage>({.key = "at_stage",
                        .label = "Open at stage",
                        .range = {0, 1e6},
                        .help = "And this many stages of the next step.",
                        .effect = Effect::view}),
      row<&S::atIteration>({.key = "at_iteration",
                            .label = "Open at iteration",
                            .range = {0, 1e9},
                            .help = "And this many iterations of the pressure solver in the next stage.",
                            .effect = Effect::view}),
      row<&S::presents>({.key = "present",
                         .label = "Presentation",
                         .help = "Large text and a light theme. Page Down plays or steps, and Page Up goes back.",
                         .effect = Effect::view}),
      row<&S::chrome>({.key = "ui",
                       .label = "Controls",
                       .choices = {{"full", "Full", Chrome::full},
                                   {"minimal", "Minimal", Chrome::minimal},
                                   {"none", "None", Chrome::none}},
                       .help = "Minimal keeps the toolbar and the scene's own controls; none leaves just the picture.",
                       .effect = Effect::view}),
      row<&S::records>({.key = "record",
                        .label = "Record strokes and changes",
                        .help = "Keeps this run's strokes and changes in the link, each with its step.",
                        .effect = Effect::view}),
  };
  return table;
}

Moment momentIn(const Scene& scene) {
  const PageSettings page = scene.read(pageTable());
  return {page.atStep, page.atStage, page.atIteration};
}

Overrides keysOf(Moment moment) {
  return {{"eddy.at_step", std::to_string(moment.step)},
          {"eddy.at_stage", std::to_string(moment.stage)},
          {"eddy.at_iteration", std::to_string(moment.iteration)}};
}

}  // namespace eddy
