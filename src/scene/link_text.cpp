#include "scene/link_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <format>
#include <ranges>
#include <utility>

#include "core/errors.hpp"
#include "scene/text.hpp"

namespace eddy {
namespace {

constexpr auto kNowhere = std::string::npos;
// A redirect may wrap another, and each encodes once more.
constexpr int kMostWrappings = 8;

bool isInWord(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

bool isSpace(char letter) { return std::isspace(static_cast<unsigned char>(letter)) != 0; }
bool isLetter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }
bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

// What may stand around a link, and never in one.
bool endsLink(char letter) {
  return static_cast<unsigned char>(letter) > '~' || std::string_view("\"'`<>()[]{}|?").find(letter) != kNowhere;
}

// Decodes an escape such as "%41" or "&amp;" at the start of a text. The length is 0 if there is none.
std::pair<char, std::size_t> escapeAt(std::string_view text, bool withPercent) {
  const auto number = [&](std::size_t from, std::size_t to, int base, std::size_t length) {
    unsigned char code = 0;
    const std::string digits(text.substr(from, to - from));
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, code, base);
    return std::pair(static_cast<char>(code), stop == end && error == std::errc() ? length : 0);
  };
  if (withPercent && text.size() > 2 && text[0] == '%') return number(1, 3, 16, 3);
  if (text.size() > 5 && text.starts_with("\\u00")) return number(2, 6, 16, 6);
  // The full-width forms of East Asian keyboards are ASCII in the same order.
  if (const std::string_view wide = text.substr(0, 3); wide.size() == 3 && wide >= "\uFF01" && wide <= "\uFF5E")
    return {static_cast<char>((wide[1] == '\xBC' ? ' ' : '`') + static_cast<unsigned char>(wide[2]) % 64), 3};
  const std::size_t end = text.starts_with('&') ? text.substr(0, 9).find(';') : kNowhere;
  if (end == kNowhere) return {};
  const std::string name = lowerCase(text.substr(1, end - 1));
  if (name.starts_with('#')) return name.starts_with("#x") ? number(3, end, 16, end + 1) : number(2, end, 10, end + 1);
  for (const auto& [known, letter] : {std::pair{"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"nbsp", ' '}}) {
    if (name == known) return {letter, end + 1};
  }
  return {};
}

// How many bytes at the start of a text cannot be seen, or only quote or escape what follows.
std::size_t unseenAt(std::string_view text) {
  if (text.starts_with("\n>")) return 2;
  if (text.starts_with("<wbr") && text.substr(0, 7).find('>') != kNowhere) return text.find('>') + 1;
  if (isSpace(text[0]) || (text[0] == '\\' && !text.starts_with("\\u00"))) return 1;
  for (const auto& [first, last] : {std::pair<std::string_view, std::string_view>{"\u00A0", "\u00A0"},
                                    {"\u00AD", "\u00AD"},
                                    {"\u2000", "\u200F"},
                                    {"\u2028", "\u202F"},
                                    {"\u205F", "\u206F"},
                                    {"\uFEFF", "\uFEFF"}}) {
    if (const std::string_view start = text.substr(0, first.size()); start >= first && start <= last)
      return first.size();
  }
  return 0;
}

std::string undone(std::string_view text, bool withPercent) {
  std::string plain;
  while (!text.empty()) {
    // Nearly all of a long link is such letters, and none begins an escape.
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, isInWord) - text.begin());
    plain += text.substr(0, word);
    text.remove_prefix(word);
    if (text.empty()) break;
    const auto [letter, length] = escapeAt(text, withPercent);
    const bool isDash = text.starts_with("\u2212") || (text.substr(0, 3) >= "\u2010" && text.substr(0, 3) <= "\u2013");
    const std::size_t unseen = unseenAt(text);
    if (unseen == 0) plain += length > 0 ? letter : (isDash ? '-' : text[0]);
    text.remove_prefix(std::max({unseen, length, isDash ? std::size_t{3} : 1}));
  }
  return plain;
}

std::string whollyUndone(std::string text, bool withPercent) {
  for (int pass = 0; pass < kMostWrappings; ++pass) {
    if (const std::string before = std::exchange(text, undone(text, withPercent)); before == text) break;
  }
  return text;
}

// Where a link names its scene: after a "#" if it does so there.
std::size_t sceneKeyIn(std::string_view text) {
  const std::string lower = lowerCase(text);
  for (const std::size_t from : {lower.find('#'), std::size_t{0}}) {
    for (std::size_t at = lower.find("scene=", from); at != kNowhere; at = lower.find("scene=", at + 1)) {
      if (at == 0 || !isInWord(lower[at - 1])) return at;
    }
  }
  return kNowhere;
}

// A redirect holds the address that it leads to, encoded, as one of its own values.
std::string unwrapped(std::string text) {
  for (int pass = 0; pass < kMostWrappings && sceneKeyIn(text) == kNowhere; ++pass) {
    std::string inner;
    for (const auto& piece : std::views::split(text, '&')) {
      const std::string value(piece.begin(), piece.end());
      if (inner.empty() && value.find('%') != kNowhere && sceneKeyIn(whollyUndone(value, true)) != kNowhere)
        inner = undone(value, true);
    }
    if (inner.empty()) break;
    text = whollyUndone(inner, false);
  }
  return whollyUndone(text, true);
}

std::size_t startOfPairs(std::string_view text) {
  std::size_t start = sceneKeyIn(text);
  if (start == kNowhere) {
    if (const std::size_t hash = text.find('#'); hash != kNowhere) return hash + 1;
    if (text.find('/') == kNowhere) return text.starts_with('?') ? 1 : 0;
    throw InputError(std::format(
        "The address {} names no scene. It has lost its end, from the \"#\" on, or a shortener or mail filter hides "
        "that. Open it in a browser, and copy the link from there.",
        quote(text)));
  }
  const auto isInPair = [&](std::size_t at) {
    const bool beginsColor = text[at] == '#' && at > 0 && text[at - 1] == '=';
    return isInWord(text[at]) || beginsColor || std::string_view("&=.,+-").find(text[at]) != kNowhere;
  };
  while (start > 0 && isInPair(start - 1)) --start;
  return start;
}

// The first link's pairs, and whatever follows them.
std::pair<std::string, std::string> splitAfterPairs(std::string_view text) {
  text.remove_prefix(startOfPairs(text));
  const auto length = static_cast<std::size_t>(std::ranges::find_if(text, endsLink) - text.begin());
  std::string pairs(text.substr(0, length));
  const std::string rest(text.substr(length));
  if (pairs.ends_with("...") || rest.starts_with("\u2026")) {
    if (sceneKeyIn(rest) != kNowhere) return splitAfterPairs(rest);
    throw InputError(
        "The link is cut off: it ends in an ellipsis, as a shortened label does. Copy its address instead.");
  }
  pairs.erase(pairs.find_last_not_of(".,;:!*") + 1);
  return {pairs, rest};
}

// Mail breaks a link's line anywhere, so white space is joined over. In its last value that would take in the words
// that follow, so there a space ends it, and so does a line break between a number and a word. A patch has its own end.
std::string withEndMarked(std::string text) {
  const std::size_t equals = text.rfind('=');
  if (equals == kNowhere || lowerCase(whollyUndone(text.substr(0, equals), false)).ends_with("patch")) return text;
  const auto value = std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(equals) + 1, text.end(), isSpace);
  const auto gap = std::find_if(value, text.end(), [](char letter) { return isSpace(letter) || endsLink(letter); });
  const auto next = std::find_if_not(gap, text.end(), isSpace);
  if (next == gap || next == text.end()) return text;
  const bool isLineBreak = std::any_of(gap, next, [](char letter) { return letter == '\n' || letter == '\r'; });
  // One letter may be the e of an exponent.
  const bool isWord = text.end() - next > 1 && std::all_of(next, next + 2, isLetter);
  const std::string both(value, std::find_if(next, text.end(), isSpace));
  const bool isNumber = std::string(value, gap).find_first_not_of("0123456789.,-") == kNowhere;
  if (isLineBreak && !(isNumber && isWord)) return text;
  if (isDigit(gap[-1]) && isDigit(*next))
    throw InputError(std::format("The link ends in {}, which may be one number or two. Close the gap, or cut it there.",
                                 quote(both)));
  text.insert(gap, '"');
  return text;
}

}  // namespace

std::string pairsOfLink(std::string_view sent) {
  const std::string text = unwrapped(whollyUndone(withEndMarked(std::string(sent)), false));
  const auto [pairs, rest] = splitAfterPairs(text);
  // Markdown and HTML often give an address twice, as its own label.
  if (sceneKeyIn(rest) != kNowhere && splitAfterPairs(rest).first != pairs)
    throw InputError("There are two different links here. Give just one of them.");
  const bool goesOn = sceneKeyIn(rest) == kNowhere && !rest.starts_with('?') && rest.find('=') != kNowhere &&
                      rest.find('&') < rest.find('=');
  if (goesOn && !rest.starts_with('"'))
    throw InputError(std::format("The link is broken by a stray character, at {}.", quote(rest)));
  return pairs;
}

}  // namespace eddy
