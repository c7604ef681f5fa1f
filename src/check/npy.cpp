#include "check/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <format>
#include <ranges>

#include "core/errors.hpp"
#include "scene/text.hpp"

namespace eddy {

namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr std::size_t kMostDimensions = 8;

// The header is a Python dictionary. This gives what follows a key in it.
std::string_view afterKey(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw InputError(std::format("its header has no {}.", key));
  return trim(header.substr(colon + 1));
}

std::vector<int> shapeIn(std::string_view header) {
  const std::string_view tuple = afterKey(header, "shape");
  std::vector<int> shape;
  for (const auto& piece : std::views::split(tuple.substr(0, tuple.find(')')), ',')) {
    std::string_view digits = trim({piece.begin(), piece.end()});
    if (digits.starts_with('(')) digits = trim(digits.substr(1));
    if (digits.empty()) continue;
    const double length = parseNumber(digits).value_or(-1);
    if (length < 0 || length > 1e9 || length != std::floor(length) || shape.size() == kMostDimensions)
      throw InputError("its header has a damaged shape.");
    shape.push_back(static_cast<int>(length));
  }
  return shape;
}

template <class Number>
float decode(const char* at, bool isBigEndian) {
  std::array<char, sizeof(Number)> bytes{};
  std::memcpy(bytes.data(), at, bytes.size());
  if (isBigEndian) std::ranges::reverse(bytes);
  const auto value = static_cast<double>(std::bit_cast<Number>(bytes));
  return static_cast<float>(std::abs(value) > 3e38 ? value * INFINITY : value);
}

struct NumberType {
  std::string_view code;
  std::size_t size;
  float (*decode)(const char*, bool);
};

template <class Number>
constexpr NumberType numberType(std::string_view code) {
  return {code, sizeof(Number), decode<Number>};
}

constexpr std::array kNumberTypes{numberType<float>("f4"),        numberType<double>("f8"),
                                  numberType<std::int32_t>("i4"), numberType<std::int64_t>("i8"),
                                  numberType<std::uint8_t>("u1"), numberType<std::uint8_t>("b1")};

}  // namespace

Array readNpy(std::string_view bytes) {
  constexpr std::size_t kLengthAt = kNpyMagic.size() + 2;
  if (!bytes.starts_with(kNpyMagic) || bytes.size() < kLengthAt + 4) throw InputError("it is not an NPY file.");
  const std::size_t headerAt = kLengthAt + (bytes[kNpyMagic.size()] == 1 ? 2 : 4);
  std::uint32_t headerLength = 0;
  std::memcpy(&headerLength, &bytes[kLengthAt], headerAt - kLengthAt);
  if (headerLength > bytes.size() - headerAt) throw InputError("it is cut off in its header.");
  const std::string_view header = bytes.substr(headerAt, headerLength);
  const std::string_view body = bytes.substr(headerAt + headerLength);

  // Such as '<f8'.
  const std::string_view description = afterKey(header, "descr").substr(0, 5);
  const auto type =
      std::ranges::find(kNumberTypes, description.size() == 5 ? description.substr(2, 2) : "", &NumberType::code);
  if (type == kNumberTypes.end())
    throw InputError(std::format("it holds {}. Save it as float32 or float64.", quote(description)));

  Array array{shapeIn(header), {}};
  double count = 1;
  for (const int length : array.shape) count *= length;
  if (count * static_cast<double>(type->size) > static_cast<double>(body.size()))
    throw InputError("it is cut off: its shape needs more numbers than it holds.");
  array.data.resize(static_cast<std::size_t>(count));

  std::erase(array.shape, 1);
  const bool isFortran = afterKey(header, "fortran_order").starts_with("True") && array.shape.size() == 2;
  for (std::size_t k = 0; k < array.data.size(); ++k) {
    const std::size_t to = isFortran ? k % array.shape[0] * array.shape[1] + k / array.shape[0] : k;
    array.data[to] = type->decode(&body[k * type->size], description[1] == '>');
  }
  return array;
}

}  // namespace eddy
