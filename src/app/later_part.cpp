// The page's program comes in two parts, and the second holds what only 3D and Check run. The page puts its bytes
// here, in the shared heap, where each thread finds them when it first needs them. See web/start/later_part.js.
#include <emscripten/emscripten.h>

#include <cstdint>
#include <vector>

#include "app/requests.hpp"
#include "scene/link.hpp"

namespace eddy {
namespace {

std::vector<std::uint8_t> laterPart;

// A source that is wrong needs nothing, and loading it will say why.
bool needsLaterPart(const std::string& source) {
  try {
    return openScene(source, engineSchemas())->is3d();
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE const std::uint8_t* laterPartStart() { return laterPart.data(); }
extern "C" EMSCRIPTEN_KEEPALIVE std::size_t laterPartSize() { return laterPart.size(); }

void exposeLaterPart() {
  expose("needsLaterPart(source)", needsLaterPart);
  expose("keepLaterPart(bytes)", +[](const std::vector<std::uint8_t>& bytes) { laterPart = bytes; });
}

}  // namespace eddy
