// For libFuzzer. Any bytes must open or be refused with a message, and a scene that opens must run or stop with one.
#include "check/npy.hpp"
#include "core/errors.hpp"
#include "scene/link.hpp"
#include "scene/packing.hpp"
#include "session/catalog.hpp"
#include "session/session.hpp"

namespace eddy {
namespace {

void openAndRun(const std::string& source) {
  static ThreadPool pool(1);
  const ScenePtr scene = openScene(source, engineSchemas());
  const std::string link = linkTo(*scene);
  try {
    openScene(link, engineSchemas());
  } catch (const InputError& error) {
    throw std::logic_error(link + " does not reopen: " + error.what());
  }
  Session session(pool, {.bytes = 3e7, .work = 1e6});
  session.load(withOverrides(*scene, {{"resolution", "6"}}));
  for (int slice = 0; slice < 40; ++slice) session.advanceSlice();
  session.measures();
}

}  // namespace
}  // namespace eddy

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string bytes(data, size);
  try {
    if (bytes.starts_with('\x93')) {
      eddy::readNpy(bytes);
    } else if (bytes.starts_with('+')) {
      // No mutation of a patch, or of a mesh below, would get past its checksum.
      eddy::openAndRun("#scene=plume&patch=" + eddy::pack(bytes.substr(1)));
    } else if (bytes.starts_with('*')) {
      eddy::openAndRun(R"({"domain": {"depth": 1}, "items": [{"role": "solid", "shape": "mesh", "x": 0.5, "y": 0.5,)"
                       R"("size": 0.5, "density": 2, "mesh": ")" +
                       eddy::pack(bytes.substr(1)) + "\"}]}");
    } else {
      eddy::openAndRun(bytes);
    }
  } catch (const eddy::InputError&) {
    return 0;
  } catch (const eddy::RunError&) {
    return 0;
  }
  return 0;
}
