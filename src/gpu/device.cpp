#include "gpu/device.hpp"

#include <emscripten/html5_webgl.h>

#include <format>

#include "engines/stam/stam_settings.hpp"
#include "engines/step.hpp"
#include "gpu/slab.hpp"
#include "settings/page.hpp"
#include "settings/view.hpp"

namespace eddy::gpu {
namespace {

// With its work textures, this much dye takes half a gigabyte.
constexpr double kMostDyeCells = 6e6;
// Every one is a pass that cannot be cut short.
constexpr int kMostIterations = 2000;

bool enable(const char* extension) {
  return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), extension);
}

}  // namespace

bool canFilterFloats() { return enable("OES_texture_float_linear"); }

std::string whyNotOnGpu(const Scene& scene) {
  const FlowSettings flow = scene.read(flowTable());
  const ProjectionSettings projection = scene.read(projectionTable());
  const int detail = scene.read(stamTable()).dyeScale;
  if (!enable("EXT_color_buffer_float")) return "This GPU cannot draw into float textures";
  if (flow.advection == AdvectionScheme::forward) return "A fragment shader cannot scatter";
  const ViewSettings view = scene.read(viewTable());
  if (flow.particles > 0 || view.streaklines) return "The GPU carries no particles";
  if (scene.has(Role::probe)) return "The GPU has no probes";
  if (scene.fieldsRead().any()) return "Formulas cannot read the GPU's fields";
  if (!scene.panes.empty() || scene.read(pageTable()).dock == Dock::inside)
    return "The GPU has no panes, and cannot be looked inside";
  if (skipsAnyStage(scene)) return "The GPU skips no stages";
  if (projection.method == SolverMethod::conjugateGradient) return "The GPU has no conjugate gradient solver";
  if (projection.iterations > kMostIterations)
    return std::format("The GPU takes at most {} iterations", kMostIterations);
  GLint largestTexture = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largestTexture);
  const bool fits = detail * std::max(scene.domain.nx, scene.domain.ny) + 2 * Slab::kHalo <= largestTexture &&
                    static_cast<double>(scene.domain.cells()) * detail * detail <= kMostDyeCells;
  return fits ? "" : "The dye's grid is too large for the GPU";
}

}  // namespace eddy::gpu
