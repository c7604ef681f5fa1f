// Objects whose C++ type holds their keys, so that one expression both builds a value and declares it:
//   object<"Preset">(member<"name">(preset.name), member<"title", "A comment for TypeScript.">(preset.title))
// They are plain data until `toJs`, so any thread can build one.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "bridge/values.hpp"

namespace eddy {

template <Literal kKey, class T, Literal kComment = "">
struct Member {
  T value;
};

// One without a name is declared in place. An empty optional member is left out.
template <Literal kName, class... Members>
struct Object : Members... {};

template <Literal kKey, Literal kComment = "", class T>
Member<kKey, T, kComment> member(T value) {
  return {std::move(value)};
}

template <Literal kName = "", class... Members>
Object<kName, Members...> object(Members... members) {
  return {std::move(members)...};
}

template <Literal kKey, class T, Literal kComment>
const T& memberOf(const Member<kKey, T, kComment>& object) {
  return object.value;
}

// What `convert` makes of each item.
template <class Items, class Convert>
auto listOf(const Items& items, const Convert& convert) {
  std::vector<decltype(convert(*items.begin()))> list;
  list.reserve(items.size());
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

struct MemberType {
  const char* key;
  const char* comment;
  std::string (*type)();
};

std::string declareObject(const std::string& name, std::initializer_list<MemberType> members);
void setIfDefined(val& object, const char* key, const val& value);

template <Literal kName, Literal... kKeys, class... Types, Literal... kComments>
struct Js<Object<kName, Member<kKeys, Types, kComments>...>> {
  using Value = Object<kName, Member<kKeys, Types, kComments>...>;
  static std::string type() { return declareObject(kName.text, {{kKeys.text, kComments.text, Js<Types>::type}...}); }
  static val write(const Value& value) {
    val object = val::object();
    (setIfDefined(object, kKeys.text, toJs(memberOf<kKeys>(value))), ...);
    return object;
  }
  static Value read(const val& object) { return {{Js<Types>::read(object[kKeys.text])}...}; }
};

}  // namespace eddy
