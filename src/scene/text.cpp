#include "scene/text.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <format>
#include <numeric>

namespace eddy {
namespace {

constexpr std::size_t kLongestQuote = 60;

// Levenshtein's distance.
std::size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t replaced = diagonal + (letter == b[k - 1] ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({replaced, row[k] + 1, row[k - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Names operator+(Names first, const Names& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string asIdentifier(std::string_view text) {
  std::string name;
  text = trim(text);
  for (int letters = 0; !text.empty() && letters < 40; ++letters) {
    const auto first = static_cast<unsigned char>(text[0]);
    const std::string_view letter = text.substr(0, std::max(std::countl_one(first), 1));
    // Beyond ASCII, all but the punctuation and the invisible marks count as letters.
    const bool isKept =
        first < 0x80 ? std::isalnum(first) != 0 : letter >= "\u00C0" && (letter < "\u2000" || letter > "\u206F");
    name += isKept ? lowerCase(letter) : std::string(letter.size(), '_');
    text.remove_prefix(letter.size());
  }
  return name.find_first_of("_0123456789") == 0 ? "item_" + name : name;
}

std::string asAsciiIdentifier(std::string name) {
  std::ranges::replace_if(name, [](unsigned char letter) { return letter >= 0x80; }, '_');
  return asIdentifier(name);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpaces);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::optional<double> parseNumber(std::string_view text) {
  const std::string digits(trim(text));
  if (digits.empty() || digits.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Names wordsIn(std::string_view text) {
  Names words(1);
  for (const char letter : text) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

double roundToDigits(double value, int digits) {
  return parseNumber(std::format("{:.{}g}", value, digits)).value_or(0);
}

std::string formatNumber(double value) {
  const bool isWhole = value == std::floor(value) && std::abs(value) < 1e10;
  std::string text = isWhole ? std::to_string(static_cast<std::int64_t>(value)) : std::format("{}", value);
  // A plus sign in a link is often taken for a space.
  std::erase(text, '+');
  return text;
}

std::optional<std::uint32_t> parseHexColor(std::string_view text) {
  const std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
  std::uint32_t rgb = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) return std::nullopt;
  return rgb;
}

std::string quote(std::string_view text) {
  std::size_t kept = std::min(text.size(), kLongestQuote);
  const auto continuesLetter = [&](std::size_t at) { return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80; };
  while (kept > 0 && kept < text.size() && continuesLetter(kept)) --kept;
  std::string shown(text.substr(0, kept));
  std::ranges::replace_if(shown, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  return std::format("\"{}{}\"", shown, kept < text.size() ? "..." : "");
}

std::string listAlternatives(const Names& names) {
  std::string list;
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (k > 0) list += k + 1 == names.size() ? " or " : ", ";
    list += names[k];
  }
  return list;
}

std::string suggest(std::string_view typed, const Names& names) {
  const std::string word = lowerCase(typed.substr(0, kLongestQuote));
  const auto distance = [&](const std::string& name) {
    return word.size() >= 3 && name.starts_with(word) ? 1 : editsBetween(word, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > std::max<std::size_t>(2, word.size() / 3)) return "";
  return std::format(" Did you mean \"{}\"?", *nearest);
}

std::string describeGrid(const Domain& domain) {
  return std::format("{} by {}", domain.nx, domain.ny) + (domain.nz > 1 ? std::format(" by {}", domain.nz) : "");
}

}  // namespace eddy
