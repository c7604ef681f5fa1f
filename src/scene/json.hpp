// Scene documents as JSON: reading within limits, and differences between two.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace eddy {

// Keys keep their order, so a saved scene reads as it was written.
using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxDocumentBytes = std::size_t{8} << 20U;

// Takes a byte order mark and comments, and folds keys to lower case. The result is an object.
Json parseDocument(std::string_view text);

// The JSON merge patch (RFC 7396) that turns one object into another; empty if they are equal.
Json mergePatchBetween(const Json& from, const Json& to);

}  // namespace eddy
