#include "support/fixtures.hpp"

namespace eddy {
namespace {

constexpr const char* kSmallPlume = "#scene=plume&resolution=24";

TEST(Session, StagesLookingAndViewsLeaveTheBitsAlone) {
  Session session = sessionFrom(kSmallPlume);

  for (const char* view : {"speed", "vorticity", "pressure", "divergence"}) {
    session.set("view", view);
    while (!session.advanceStage()) {
      Pane pane{session.scene()};
      session.draw(pane, true);
    }
  }
  EXPECT_EQ(session.hash(), sessionFrom(kSmallPlume, {}, 4).hash());
  EXPECT_NE(session.hash(), sessionFrom(kSmallPlume, {}, 3).hash());
}

TEST(Session, ALiveChangeCarriesOnAndOthersRestart) {
  Session session = sessionFrom(kSmallPlume, {{"dt", "0.1"}}, 3);
  session.set("dt", "0.25");
  session.step();
  EXPECT_DOUBLE_EQ(session.clock().time, 0.55);
  session.set("resolution", "20");
  EXPECT_EQ(session.clock().step, 0);

  Session shaped = sessionFrom("projection", {}, 2);
  shaped.set("direction", "90");
  EXPECT_EQ(shaped.clock().step, 0) << "the initial state depends on this variable";
}

TEST(Session, BadInputLosesNothing) {
  Session session(testPool(), {.resolution = 2048, .bytes = 5e7});
  session.load(sceneFrom(kSmallPlume));
  session.step();
  const std::uint64_t before = session.hash();
  EXPECT_TRUE(mentions(errorOf([&] { session.set("resolution", "2049"); }), "limit here is 2048"));
  EXPECT_TRUE(mentions(errorOf([&] { session.set("resolution", "2048"); }), "limit here is 50 MB"));
  EXPECT_TRUE(
      mentions(errorOf([&] { session.load(sceneFrom(R"({"initial": {"u": "1 / (x - x) "}})")); }), "not finite"));
  EXPECT_TRUE(mentions(errorOf([&] { session.setField("smoke", std::vector<float>(5)); }), "(24, 24)"));
  EXPECT_TRUE(mentions(errorOf([&] { session.setField("smoke", std::vector<float>(576, NAN)); }), "not finite"));
  EXPECT_TRUE(mentions(errorOf([&] { session.field("smok"); }), "Did you mean \"smoke\""));
  EXPECT_EQ(session.hash(), before);
  EXPECT_EQ(session.clock().step, 1);
}

TEST(Session, CopyingTheFieldsCopiesTheRun) {
  Session original = sessionFrom(kSmallPlume, {}, 10);
  Session copy = sessionFrom(kSmallPlume);
  for (const std::string& name : original.fieldNames()) copy.setField(name, original.field(name).data);
  original.step();
  copy.step();
  EXPECT_EQ(copy.hash(), original.hash());
}

TEST(Session, AStrokeDoesTheSameInOnePieceOrMany) {
  const auto after = [](int pieces) {
    Session session = sessionFrom("#scene=plume&resolution=48");
    const auto count = static_cast<float>(pieces);
    const auto along = [&](int piece) {
      return Vec2{0.1F, 0.3F} + (static_cast<float>(piece) / count) * Vec2{0.8F, 0.4F};
    };
    for (int piece = 0; piece < pieces; ++piece) {
      session.stroke(
          {.from = along(piece), .to = along(piece + 1), .radius = 0.08F, .sweptSmoke = 1, .heldSmoke = 2 / count});
    }
    return session.field("smoke");
  };
  const Array whole = after(1);
  const Array pieced = after(24);
  EXPECT_GT(at(whole, 24, 24), 1);
  EXPECT_LT(worstOver(whole, [&](int i, int j) { return at(whole, i, j) - at(pieced, i, j); }), 1e-4);
}

TEST(ColorScale, HasTheCourseMapsAndARangeThatHoldsStill) {
  EXPECT_EQ(colorAt(Colormap::grey, 0.2F).hex(), 0x333333U);
  EXPECT_EQ(colorAt(Colormap::blueWhiteRed, 0).hex(), 0x0000FFU);
  EXPECT_EQ(colorAt(Colormap::blueWhiteRed, 0.75F).hex(), 0xFFBF80U);
  const FieldSpec& vorticity = viewedField(*sceneFrom("plume", {{"view", "vorticity"}}));
  Picture picture;
  picture.largestMagnitude = picture.rootMeanSquare = 37;
  const ColorScale scale = chooseScale(vorticity, {}, picture, {});
  EXPECT_FLOAT_EQ(scale.low, -40);
  picture.largestMagnitude = 29;
  EXPECT_FLOAT_EQ(chooseScale(vorticity, {}, picture, scale).high, 40);
}

}  // namespace
}  // namespace eddy
