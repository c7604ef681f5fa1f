// How C++ values cross to JavaScript and back. The same C++ type also gives its TypeScript type, so they cannot drift.
#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/json.hpp"

namespace eddy {

using emscripten::val;

// Adds a named type to the generated TypeScript, and returns the name.
std::string declareType(const std::string& name, const std::string& definition);

// Each kind of value has `type` and `write`, and `read` if JavaScript may send it. This general one is for lists.
template <class List>
struct Js {
  using Item = Js<typename List::value_type>;
  static std::string type() { return Item::type() + "[]"; }
  static val write(const List& list) {
    val array = val::array();
    for (int k = 0; const auto& item : list) array.set(k++, Item::write(item));
    return array;
  }
  static List read(const val& array) {
    List list;
    for (const val& item : array) list.push_back(Item::read(item));
    return list;
  }
};

template <class T>
val toJs(const T& value) {
  return Js<T>::write(value);
}

// As in JSON, a number that is not finite becomes null.
template <class Number>
  requires std::is_arithmetic_v<Number>
struct Js<Number> {
  using Plain = std::conditional_t<std::same_as<Number, bool>, bool, double>;
  static std::string type() { return std::same_as<Number, bool> ? "boolean" : "number"; }
  static val write(Number number) { return std::isfinite(number) ? val(static_cast<Plain>(number)) : val::null(); }
  static Number read(const val& number) { return static_cast<Number>(number.as<Plain>()); }
};

template <std::convertible_to<std::string_view> String>
struct Js<String> {
  static std::string type() { return "string"; }
  static val write(std::string_view text) { return val(std::string(text)); }
  static std::string read(const val& text) { return text.as<std::string>(); }
};

// A typed array is a copy, since a view of the heap would not survive the heap's growth.
template <class T>
  requires std::same_as<T, float> || std::same_as<T, std::uint8_t>
struct Js<std::vector<T>> {
  static std::string type() { return std::same_as<T, float> ? "Float32Array" : "Uint8Array"; }
  static val write(const std::vector<T>& values) {
    return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
  }
  static std::vector<T> read(const val& values) { return emscripten::convertJSArrayToNumberVector<T>(values); }
};

template <class Pair>
  requires(std::tuple_size<Pair>::value == 2)
struct Js<Pair> {
  using First = Js<std::tuple_element_t<0, Pair>>;
  using Second = Js<std::tuple_element_t<1, Pair>>;
  static std::string type() { return "[" + First::type() + ", " + Second::type() + "]"; }
  static val write(const Pair& pair) { return val::array(std::vector{toJs(get<0>(pair)), toJs(get<1>(pair))}); }
  static Pair read(const val& pair) { return {First::read(pair[0]), Second::read(pair[1])}; }
};

template <class T>
struct Js<std::optional<T>> {
  static std::string type() { return Js<T>::type() + " | undefined"; }
  static val write(const std::optional<T>& value) { return value ? toJs(*value) : val::undefined(); }
  static std::optional<T> read(const val& value) {
    return value.isUndefined() ? std::nullopt : std::optional(Js<T>::read(value));
  }
};

template <>
struct Js<Json> {
  static std::string type() { return "Json"; }
  static val write(const Json& json);
};

// An object whose keys are known only at run time. They keep their order.
template <class T>
struct Dictionary : std::vector<std::pair<std::string, T>> {};

template <class T>
struct Js<Dictionary<T>> {
  static std::string type() { return "Record<string, " + Js<T>::type() + ">"; }
  static val write(const Dictionary<T>& entries) {
    val object = val::object();
    for (const auto& [key, value] : entries) object.set(key, toJs(value));
    return object;
  }
};

// A string as a template's argument.
template <std::size_t kSize>
struct Literal {
  char text[kSize]{};
  constexpr Literal(const char (&letters)[kSize]) { std::copy_n(letters, kSize, text); }
};

// A value with a TypeScript type that C++ cannot express, such as a choice of words.
template <Literal kType, class T = std::string>
struct Typed {
  T value;
};

template <Literal kType, class T>
struct Js<Typed<kType, T>> {
  static std::string type() { return kType.text; }
  static val write(const Typed<kType, T>& typed) { return toJs(typed.value); }
};

template <Literal kType, class T>
Typed<kType, T> typed(T value) {
  return {std::move(value)};
}

}  // namespace eddy
