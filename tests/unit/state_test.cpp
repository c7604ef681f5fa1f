// What follows from listing a run's state once, and from leasing work grids.
#include "engines/mac/mac_engine.hpp"
#include "settings/controls.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

// The staggered engine, with one more row.
Schemas withSalt() {
  static const std::array schemas{[] {
    EngineSchema schema = macSchema();
    schema.addFields(std::array{FieldSpec{.name = "salt", .label = "Salt", .transport = Transport::dye}});
    return schema;
  }()};
  return schemas;
}

// Whichever scalar is named starts, enters and is given off in the same way.
ScenePtr streamOf(std::string_view scalar, const std::string& advection) {
  const std::string text = std::format(
      R"({{"parameters": {{"resolution": 19}}, "initial": {{"u": 1, "{0}": "y"}},
           "domain": {{"left": {{"type": "inflow", "u": 1, "{0}": 0.5}}, "right": "open"}},
           "items": [{{"role": "source", "shape": "disc", "x": 0.2, "y": 0.4, "radius": 0.1, "{0}": 2}},
                     {{"role": "solid", "shape": "disc", "x": 0.6, "y": 0.5, "radius": 0.15}}]}})",
      scalar);
  return openScene(text, withSalt(), {{"advection", advection}});
}

Session runOf(const ScenePtr& scene, int steps) {
  Session session(testPool());
  session.load(scene);
  for (int step = 0; step < steps; ++step) session.step();
  return session;
}

TEST(NewScalar, IsCarriedAndMeasuredAsSmokeIs) {
  for (const char* advection : {"semi-lagrangian", "maccormack", "flux", "flip", "apic"}) {
    Session salty = runOf(streamOf("salt", advection), 10);
    Session smoky = runOf(streamOf("smoke", advection), 10);
    EXPECT_EQ(salty.field("salt").data, smoky.field("smoke").data) << advection;
    EXPECT_EQ(measureOf(salty, "salt_mass"), measureOf(smoky, "smoke_mass"));
    EXPECT_EQ(measureOf(salty, "smoke_mass"), 0);
  }
}

TEST(NewScalar, IsHashedKeptExportedDrawnAndCounted) {
  Session session = runOf(streamOf("salt", "flux"), 3);
  EXPECT_EQ(std::ranges::count(session.fieldNames(), "salt"), 1);
  EXPECT_GT(bytesNeeded(*session.scene(), 1), bytesNeeded(*streamOf("smoke", "flux"), 1));

  const std::uint64_t hash = session.hash();
  const Array salt = session.field("salt");
  Session::Checkpoint checkpoint = session.save().value_or(Session::Checkpoint());
  session.setField("salt", std::vector<float>(salt.data.size()));
  EXPECT_NE(session.hash(), hash);
  session.restore(checkpoint);
  EXPECT_EQ(session.hash(), hash);

  Pane pane;
  pane.scene = withOverrides(*session.scene(), {{"view", "salt"}});
  session.draw(pane);
  EXPECT_EQ(pane.picture.field.values[7 * 19 + 3], at(salt, 3, 7));
}

void readSomething(Session& session, Dice& dice) {
  const Scene& scene = *session.scene();
  const Names names = session.fieldNames();
  Pane pane;
  switch (dice.below(6)) {
    case 0: session.field(names[dice.below(names.size())]); break;
    case 1: session.measures(); break;
    case 2: session.hash(); break;
    case 3: session.raceSolvers(); break;
    case 4: {
      session.read();
      ViewSettings picking = viewOf(*session.scene());
      picking.cellI = picking.cellJ = 3;
      session.inspect(picking);
      break;
    }
    default:
      pane.scene = session.scene();
      if (const Setting* view = scene.find("view")) {
        const std::vector<Choice> offered = asShown(scene, *view).parameter.choices;
        pane.scene = withOverrides(scene, {{"view", offered[dice.below(offered.size())].name}});
      }
      session.draw(pane, /*withArrows=*/true);
  }
}

TEST(Reading, NeverChangesARun) {
  for (const char* link :
       {"#scene=plume-slope&resolution=17&confinement=1&particles=20", "#scene=plume-flip&resolution=17",
        "#scene=cylinder&resolution=20", "#scene=heated-cavity&resolution=11",
        "#scene=waterworks&resolution=19&viscosity=0.001", "#scene=wave-tank&resolution=12&advection=maccormack",
        "#scene=candle&resolution=21", "#scene=lava-lamp&resolution=23", "#scene=dripping-tap&resolution=19",
        "#scene=turbulence&resolution=16", "#scene=sandbox&resolution=13&backend=cpu",
        "#scene=volcano&resolution=16&air_resolution=8&voxels=8"}) {
    // Reads come between any two slices: in the middle of a step, and of a solve.
    const auto hashWith = [&](int readsPerSlice) {
      Session session = sessionFrom(link);
      Dice dice(5);
      while (session.clock().step < 6) {
        session.advanceSlice();
        for (int read = 0; read < readsPerSlice; ++read) readSomething(session, dice);
      }
      return session.hash();
    };
    EXPECT_EQ(hashWith(2), hashWith(0)) << link;
  }
}

}  // namespace
}  // namespace eddy
