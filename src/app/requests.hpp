// The app as the page's TypeScript sees it; web/core.ts describes each export. A request takes a callback, which gets
// an outcome once it has run.
#pragma once

#include <functional>
#include <memory>

#include "app/app.hpp"
#include "bridge/js_values.hpp"

namespace eddy {

// It lasts as long as the page.
inline App* app = nullptr;

// A reply passes through the simulation's thread, where a JavaScript value must not be copied or destroyed.
inline Lab::Reply replyTo(const val& callback, const std::function<val()>& result = val::undefined) {
  return [callback = std::make_shared<val>(callback), result](const std::optional<Failure>& failure) {
    (*callback)(failure ? failed(*failure) : succeeded(result()));
  };
}

// Runs `question` on the timeline, then `convert` on the page's thread.
template <class Question, class Convert>
void ask(const val& callback, const Question& question, const Convert& convert) {
  const auto answer = std::make_shared<std::invoke_result_t<Question, Timeline&>>();
  app->lab().post([=](Timeline& timeline) { *answer = question(timeline); },
                  replyTo(callback, [=] { return convert(*answer); }));
}

inline void askForText(const val& callback, const std::function<std::string(Timeline&)>& question) {
  ask(callback, question, [](const std::string& text) { return val(text); });
}

}  // namespace eddy
