// What the files that export the app to the page share. A request takes a callback, which gets an outcome once the
// request has run.
#pragma once

#include <functional>
#include <memory>

#include "app/app.hpp"
#include "bridge/exports.hpp"

namespace eddy {

// It lasts as long as the page.
inline App* app = nullptr;

void exposeScene();
void exposeRun();
void exposeLaterPart();

// Copies share one handle, since a JavaScript value must not be copied on the simulation's thread.
template <class T = void>
struct Callback : std::shared_ptr<val> {};

template <class T>
struct Js<Callback<T>> {
  static std::string type() {
    declareType("Callback<T>", "(outcome: Outcome<T>) => void");
    return "Callback<" + Js<T>::type() + ">";
  }
  static Callback<T> read(const val& function) { return {std::make_shared<val>(function)}; }
};

inline Lab::Reply replyTo(const std::shared_ptr<val>& callback, const std::function<val()>& result = val::undefined) {
  return [=](const std::optional<Failure>& failure) { (*callback)(failure ? failed(*failure) : succeeded(result())); };
}

}  // namespace eddy
