#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "scene/formula.hpp"
#include "scene/json.hpp"
#include "scene/text.hpp"

namespace eddy {

// What a formula in some place may depend on.
enum class Varies : std::uint8_t { never, inTime, freely, withFields };

// A place in a scene document, which may be absent. It knows its path, so every error says where it is.
class Entry {
 public:
  Entry(const Json* value, std::string path);

  [[nodiscard]] bool isGiven() const { return value_ != nullptr; }
  [[nodiscard]] bool isObject() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isText() const;

  // It must be given.
  [[nodiscard]] const Json& json() const { return *value_; }

  Entry operator[](const std::string& key) const;
  [[nodiscard]] Names keys() const;
  // Rejects any other key, so that a misspelt one is never silently ignored.
  void allowOnly(const Names& allowed) const;
  [[nodiscard]] std::vector<Entry> elements(std::size_t limit) const;

  // Each of these rejects an absent value unless it is given a fallback.
  [[nodiscard]] std::string text(const std::optional<std::string>& fallback = {}) const;
  [[nodiscard]] double number(const Constants& constants, std::optional<double> fallback = {}) const;
  [[nodiscard]] Formula formula(const Constants& constants, Varies varies, std::optional<double> fallback = {}) const;
  // The index of the name that it spells, in any letter case.
  [[nodiscard]] std::size_t choice(const Names& names, std::optional<std::size_t> fallback = {}) const;
  // A number, a switch or a word, as it would be typed.
  [[nodiscard]] std::string asTyped() const;

  // `problem` goes on from "<path> is <value>, but".
  [[noreturn]] void reject(const std::string& problem) const;

 private:
  [[nodiscard]] Formula keyframes(const Constants& constants) const;

  const Json* value_;
  std::string path_;
};

}  // namespace eddy
