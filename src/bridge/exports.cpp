#include "bridge/exports.hpp"

#include <emscripten/bind.h>

#include "bridge/object.hpp"
#include "bridge/reports.hpp"
#include "check/npy.hpp"
#include "scene/mesh_reader.hpp"
#include "scene/presets.hpp"

namespace eddy {
namespace {

Dictionary<std::string> declaredTypes;

val callExport(std::size_t index, const val& arguments) {
  try {
    return succeeded(exports().at(index).call(arguments));
  } catch (const std::exception& error) {
    return failed(describeFailure(error));
  }
}

auto presetReport(const PresetSummary& preset) {
  return object<"Preset">(member<"name">(preset.name), member<"engine">(preset.engine), member<"title">(preset.title));
}

Field readField(const std::vector<std::uint8_t>& bytes) {
  return fieldOf(readNpy({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
}

// Called once, and not from EMSCRIPTEN_BINDINGS, which runs again on every thread. Returns the TypeScript types.
val exposeAll() {
  expose("presets()", +[] { return listOf(listPresets(), presetReport); });
  expose("readNpy(bytes)", readField);
  expose("parse(text)", +[](const std::string& text) { return typed<"JsonObject">(parseDocument(text)); });
  expose("packMesh(corners)", +[](const std::vector<float>& corners) { return packMesh(corners); });
  exposeProgram();
  declareType("JsonObject", "{ [key: string]: Json | undefined }");
  declareType("Json", "null | boolean | number | string | Json[] | JsonObject");
  declareType("Outcome<T>", "{ value: T } | { error: string; isBadInput: boolean }");
  Dictionary<Names> functions;
  for (const Export& each : exports())
    functions.emplace_back(each.signature, listOf(each.types, [](auto type) { return type(); }));
  return toJs(object(member<"functions">(functions), member<"types">(declaredTypes)));
}

}  // namespace

val succeeded(const val& value) {
  val outcome = val::object();
  outcome.set("value", value);
  return outcome;
}

val failed(const Failure& failure) {
  return toJs(object(member<"error">(failure.message), member<"isBadInput">(failure.isBadInput)));
}

std::vector<Export>& exports() {
  static std::vector<Export> all;
  return all;
}

std::string declareType(const std::string& name, const std::string& definition) {
  declaredTypes.emplace_back(name, definition);
  return name;
}

EMSCRIPTEN_BINDINGS(bridge) {
  emscripten::function("call", callExport);
  emscripten::function("exposeAll", exposeAll);
}

}  // namespace eddy
