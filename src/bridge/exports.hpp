// Functions that JavaScript can call. `connect` in contract.ts is the other end.
#pragma once

#include <functional>
#include <tuple>

#include "bridge/values.hpp"
#include "session/reports.hpp"

namespace eddy {

template <>
struct Js<void> {
  static std::string type() { return "void"; }
};

// No C++ exception crosses into JavaScript. A call gives one of these two instead.
val succeeded(const val& value);
val failed(const Failure& failure);

struct Export {
  // With the names of its parameters, as in "set(key, value)".
  const char* signature;
  // The result's, then the parameters'.
  std::vector<std::string (*)()> types;
  std::function<val(const val& arguments)> call;
};

std::vector<Export>& exports();

// Each program defines this, to `expose` its own functions.
void exposeProgram();

template <class Result, class... Parameters>
void expose(const char* signature, Result (*function)(Parameters...)) {
  const auto call = [function]([[maybe_unused]] const val& list) {
    [[maybe_unused]] int next = 0;
    std::tuple<std::decay_t<Parameters>...> arguments{Js<std::decay_t<Parameters>>::read(list[next++])...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, std::move(arguments));
      return val::undefined();
    } else {
      return toJs(std::apply(function, std::move(arguments)));
    }
  };
  exports().push_back({signature, {Js<Result>::type, Js<std::decay_t<Parameters>>::type...}, call});
}

}  // namespace eddy
