#include <malloc.h>

#include <atomic>
#include <memory>

#include "scene/presets.hpp"
#include "support/fixtures.hpp"

namespace {
std::atomic<int> allocations{0};
}

// The linker sends every call of these functions here first.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* __real_malloc(std::size_t size);
void* __real_aligned_alloc(std::size_t alignment, std::size_t size);

void* __wrap_malloc(std::size_t size) {
  ++allocations;
  return __real_malloc(size);
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t size) {
  ++allocations;
  return __real_aligned_alloc(alignment, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace eddy {
namespace {

int allocationsIn(const std::function<void()>& action) {
  const int before = allocations;
  action();
  return allocations - before;
}

int allocationsInSteps(const std::string& source) {
  Session session = sessionFrom(source, {{"resolution", sceneFrom(source)->hasDepth() ? "32" : "144"}});
  return allocationsIn([&] {
    for (int step = 0; step < 5; ++step) session.step();
  });
}

TEST(Allocation, TheCounterSeesGridsAndStrings) {
  EXPECT_GT(allocationsIn([] { EXPECT_FALSE(Grid<2>(Domain{8, 8}).empty()); }), 0);
  EXPECT_GT(allocationsIn([] { EXPECT_FALSE(linkTo(*sceneFrom("plume")).empty()); }), 0);
}

TEST(Allocation, NoPresetAllocatesInAStep) {
  for (const PresetSummary& preset : listPresets()) EXPECT_EQ(allocationsInSteps(preset.name), 0) << preset.name;
}

TEST(Allocation, NoMethodAllocatesInAStep) {
  const ScenePtr plume = sceneFrom("plume");
  for (const Setting& setting : plume->settings) {
    for (const Choice& choice : setting.parameter.choices) {
      const std::string link = "#scene=plume&iterations=9&particles=99&" + setting.parameter.key + "=" + choice.name;
      EXPECT_EQ(allocationsInSteps(link), 0) << link;
    }
  }
}

// With a picture drawn, as a host has.
double bytesTakenBy(const ScenePtr& scene) {
  const double before = mallinfo().uordblks;
  Session session(testPool());
  session.load(scene);
  session.step();
  Pane pane;
  pane.scene = scene;
  session.draw(pane);
  return mallinfo().uordblks - before;
}

TEST(Allocation, TheEstimateOfMemoryIsNearWhatARunTakes) {
  for (const char* link :
       {"#scene=plume", "#scene=plume-slope&advection=apic", "#scene=cylinder", "#scene=heated-cavity",
        "#scene=waterworks&viscosity=0.001", "#scene=turbulence&particles=100000", "#scene=sandbox", "#scene=plume-3d",
        "#scene=sphere-wake", "#scene=campfire", "#scene=volcano&air_resolution=64&particle_limit=1000000"}) {
    const ScenePtr scene = sceneFrom(link, {{"resolution", sceneFrom(link)->hasDepth() ? "64" : "500"}});
    const double ratio = bytesNeeded(*scene, 1) / bytesTakenBy(scene);
    EXPECT_GT(ratio, 0.95) << link;
    EXPECT_LT(ratio, 1.2) << link;
  }
}

TEST(Allocation, APlumeIn3dTakesUnder170BytesACell) {
  EXPECT_LT(bytesTakenBy(sceneFrom("plume-3d", {{"resolution", "128"}})) / std::pow(128, 3), 170);
}

}  // namespace
}  // namespace eddy
