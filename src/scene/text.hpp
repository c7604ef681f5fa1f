// Reading what people type, and wording what they are told.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/domain.hpp"

namespace eddy {

using Names = std::vector<std::string>;

Names operator+(Names first, const Names& second);

std::string lowerCase(std::string_view text);
// In lower case, with _ for anything but letters and digits, and a letter first: safe as a key or a file's name.
std::string asIdentifier(std::string_view text);
// The same with _ for each byte beyond ASCII, as a scene of the first release may spell it.
std::string asAsciiIdentifier(std::string name);
std::string_view trim(std::string_view text);
// The runs of letters, digits and _.
Names wordsIn(std::string_view text);

// The whole text as a finite decimal number.
std::optional<double> parseNumber(std::string_view text);
// The shortest text that reads back as the same number.
std::string formatNumber(double value);
// To so many significant digits. Zero if it is not finite.
double roundToDigits(double value, int digits);
// "#rrggbb", with or without the "#".
std::optional<std::uint32_t> parseHexColor(std::string_view text);

// In quotes, shortened if long, and with control characters replaced: safe to put in a message.
std::string quote(std::string_view text);
// "a, b or c"
std::string listAlternatives(const Names& names);
// " Did you mean "x"?" if one of the names is near, else nothing.
std::string suggest(std::string_view typed, const Names& names);

// "64 by 32", or "64 by 32 by 16".
std::string describeGrid(const Domain& domain);

}  // namespace eddy
