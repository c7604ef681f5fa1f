// Panes in documents and in links.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

constexpr std::size_t kMaxPanes = 4;

// The scene's settings must be declared.
std::vector<PaneSpec> readPanes(const Entry& entry, const Scene& scene);

// "pane2.pic" becomes "pic", and gives 1.
std::optional<std::size_t> takePanePrefix(std::string& key);
void writeToPane(Json& document, std::size_t pane, const std::string& key, const Json& value);

// The pairs, as in a link, that turn one document's panes into another's; none if pairs cannot.
std::optional<std::string> pairsBetweenPanes(const Json& from, const Json& to);

// As a document holds it.
Json asJson(const Parameter& parameter, double value);

}  // namespace eddy
