#include "engines/state.hpp"

#include <cmath>
#include <format>

#include "core/errors.hpp"

namespace eddy {

void State::addReadOnly(const std::string& name, const std::function<Array()>& read, const char* reason) {
  add({name, read, [=](std::span<const float> data) {
         if (!std::ranges::equal(data, read().data)) throw InputError(reason);
       }});
}

void State::afterWriting(std::string_view name, const std::function<void()>& action) {
  auto& write = std::ranges::find(parts_, name, &Part::name)->write;
  write = [=](std::span<const float> data) {
    write(data);
    action();
  };
}

const State::Part& State::find(const std::string& name, const Names& among, const char* verb) const {
  if (std::ranges::count(among, name) > 0) return *std::ranges::find(parts_, name, &Part::name);
  throw InputError(std::format("There is no field {} to {}; this scene has {}.{}", quote(name), verb,
                               listAlternatives(among), suggest(name, among)));
}

Array State::read(const std::string& name) const { return find(name, namesWith(&Part::read), "read").read(); }

void State::write(const std::string& name, std::span<const float> data) const {
  const Part& part = find(name, names(), "set");
  const Array present = part.read();
  if (data.size() != present.data.size()) {
    std::string shape;
    for (const int length : present.shape) shape += std::format(", {}", length);
    throw InputError(std::format("{} has shape ({}), so it needs {} values, not {}.", name, shape.substr(2),
                                 present.data.size(), data.size()));
  }
  const auto bad = std::ranges::find_if(data, [](float value) { return !std::isfinite(value); });
  if (bad != data.end()) throw InputError(std::format("Value {} of {} is not finite.", bad - data.begin(), name));
  part.write(data);
}

std::uint64_t State::hash() const {
  StateHash hash;
  for (const Part& part : parts_) {
    if (part.hash) part.hash(hash);
  }
  return hash.value();
}

bool State::keep(Snapshot& snapshot) const {
  for (const Part& part : parts_) {
    if (part.keep) part.keep(snapshot);
  }
  if (snapshot.isRestoring()) afterRestoring();
  return snapshot.bytes() > 0;
}

}  // namespace eddy
