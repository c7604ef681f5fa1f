// Conversions to JavaScript, for Node and for the page.
#pragma once

#include <emscripten/val.h>

#include <vector>

#include "session/reports.hpp"

namespace eddy {

using emscripten::val;

// A typed array of its own: a view of the heap would not survive the heap's growth.
template <class T>
val copyToJs(const std::vector<T>& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

inline val toJs(const Array& array) {
  val field = val::object();
  field.set("shape", val::array(array.shape));
  field.set("data", copyToJs(array.data));
  return field;
}

// {width, height, data}: RGB bytes, top row first, with each cell a square of `zoom` pixels.
inline val toJs(const Pane& pane, int zoom = 1) {
  val image = val::object();
  image.set("width", zoom * pane.picture.field.width);
  image.set("height", zoom * pane.picture.field.height);
  image.set("data", copyToJs(paintField(pane.picture.field, pane.scale, zoom)));
  return image;
}

// No C++ exception crosses into JavaScript. A call gives {value} or {error, isBadInput}.
inline val succeeded(const val& value) {
  val outcome = val::object();
  outcome.set("value", value);
  return outcome;
}

inline val failed(const Failure& failure) {
  val outcome = val::object();
  outcome.set("error", failure.message);
  outcome.set("isBadInput", failure.isBadInput);
  return outcome;
}

template <class Action>
val attempt(const Action& action) {
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      return succeeded(val::undefined());
    } else {
      return succeeded(val(action()));
    }
  } catch (const std::exception& error) {
    return failed(describeFailure(error));
  }
}

}  // namespace eddy
