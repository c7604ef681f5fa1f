// Finds a link in whatever it was sent in.
#pragma once

#include <string>
#include <string_view>

namespace eddy {

// The pairs of a link, as in "v=1&scene=plume", with all that mail, chat and redirects do to them undone. Throws an
// InputError that names the cause if there are none, or if they cannot be told.
std::string pairsOfLink(std::string_view sent);

}  // namespace eddy
