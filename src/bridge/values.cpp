#include "bridge/values.hpp"

#include <nlohmann/json.hpp>

#include "bridge/object.hpp"

namespace eddy {

val Js<Json>::write(const Json& json) {
  if (json.is_boolean()) return toJs(json.get<bool>());
  if (json.is_number()) return toJs(json.get<double>());
  if (json.is_string()) return toJs(json.get<std::string>());
  if (json.is_array()) return toJs(json.get_ref<const Json::array_t&>());
  if (json.is_null()) return val::null();
  val object = val::object();
  for (const auto& [key, value] : json.items()) object.set(key, write(value));
  return object;
}

std::string declareObject(const std::string& name, std::initializer_list<MemberType> members) {
  std::string text = "{\n";
  for (const auto& [key, comment, type] : members) {
    if (*comment != '\0') text += std::string("  /** ") + comment + " */\n";
    const std::string declared = type();
    text += std::string("  ") + key + (declared.ends_with("undefined") ? "?: " : ": ") + declared + ";\n";
  }
  return name.empty() ? text + "}" : declareType(name, text + "}");
}

void setIfDefined(val& object, const char* key, const val& value) {
  if (!value.isUndefined()) object.set(key, value);
}

}  // namespace eddy
