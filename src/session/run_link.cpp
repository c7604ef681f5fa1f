#include "session/run_link.hpp"

#include <nlohmann/json.hpp>

#include "scene/edits.hpp"
#include "scene/link.hpp"
#include "settings/page.hpp"

namespace eddy {

RunLink linkOfRun(Timeline& timeline, std::size_t pane, Overrides view) {
  const bool follows = &timeline.ensemble().runOf(pane).session != &timeline.session();
  if (follows && view.empty()) view = keysOf(timeline.now());
  if (timeline.ensemble().runs().size() > 1) view.push_back({"eddy.pane", std::to_string(pane + 1)});
  const ScenePtr scene = view.empty() ? timeline.scene() : withOverrides(*timeline.scene(), view);
  const std::optional<Journal::Record> record = timeline.record();
  if (!record) return {linkTo(*scene), false};
  return {linkTo(*scene, withRecord(*scene->document, record->strokes, record->past))};
}

}  // namespace eddy
