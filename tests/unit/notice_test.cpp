#include "support/fixtures.hpp"

namespace eddy {
namespace {

std::string noticeAfter(int steps, const std::string& source, Overrides keys = {}) {
  keys.insert(keys.begin(), {"resolution", "24"});
  return sessionFrom(source, keys, steps).notice();
}

constexpr const char* kStream = R"({"variables": {"size": {"value": 0.3, "min": 0, "max": 2}},
    "domain": {"width": 2, "left": {"type": "inflow", "u": 1}, "right": "open"}, "parameters": {"advection": "flux"},
    "items": [{"role": "solid", "shape": "box", "x": 1, "y": 0.5, "width": 0.3, "height": "size"}]})";

TEST(Notice, ForcesNeedViscosityAndARunUp) {
  EXPECT_TRUE(mentions(noticeAfter(3, kStream), "set viscosity"));
  EXPECT_TRUE(mentions(noticeAfter(1, kStream, {{"viscosity", "0.1"}}), "first step"));
  EXPECT_EQ(noticeAfter(2, kStream, {{"viscosity", "0.1"}}), "");
}

TEST(Notice, FluidThatHasNowhereToGo) {
  EXPECT_TRUE(mentions(noticeAfter(2, kStream, {{"size", "2"}}), "blocks the only way out"));
  EXPECT_TRUE(mentions(noticeAfter(2, R"({"domain": {"left": {"type": "inflow", "u": 1}}})"), "Make a side open"));
  const auto piston = [](const char* depth) {
    return noticeAfter(3, std::format(R"({{"initial": {{"liquid": "{} - y"}},
        "items": [{{"role": "solid", "shape": "box", "x": "0.1 * t", "y": 0.5, "width": 0.3, "height": 2}}]}})",
                                      depth));
  };
  EXPECT_TRUE(mentions(piston("2"), "sealed in"));
  EXPECT_EQ(piston("0.5"), "");
}

TEST(Notice, ALiquidThatNeedsTooManyParts) {
  EXPECT_TRUE(mentions(noticeAfter(2, "dam-break", {{"dt", "10"}}), "Start again with a dt below"));
  EXPECT_TRUE(mentions(noticeAfter(1, "dam-break", {{"viscosity", "1e9"}}), "The viscosity acts as"));
}

TEST(Notice, InletsThatGiveNothing) {
  EXPECT_TRUE(
      mentions(noticeAfter(0, R"({"domain": {"left": {"type": "inflow", "u": 1}}, "initial": {"liquid": "0.5 - y"}})"),
               "brings no liquid"));
  EXPECT_TRUE(
      mentions(noticeAfter(0, R"({"items": [{"role": "tap", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.1}]})"),
               "A tap gives nothing"));
  EXPECT_TRUE(mentions(
      noticeAfter(0, R"({"items": [{"role": "tap", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.01, "u": 1}]})"),
      "cells broad"));
  EXPECT_TRUE(mentions(noticeAfter(0, R"({"domain": {"top": [{"type": "open", "from": 0.5, "to": 0.51}]}})"),
                       "A stretch of the top side is 0 long"));
}

TEST(Notice, LikelySlips) {
  EXPECT_TRUE(mentions(
      noticeAfter(
          2,
          R"({"initial": {"liquid": "0.8 - y"}, "items": [{"role": "drain", "shape": "line", "x": 0.5, "y": 0, "length": 0.2}]})"),
      "under two cells thick"));
  constexpr const char* kWarmRoom = R"({"domain": {"top": "open"}, "initial": {"temperature": 293}})";
  EXPECT_TRUE(mentions(noticeAfter(0, kWarmRoom), "Set ambient"));
  EXPECT_EQ(noticeAfter(0, kWarmRoom, {{"ambient", "293"}}), "");
  EXPECT_TRUE(mentions(
      noticeAfter(
          2,
          R"({"initial": {"u": 1}, "items": [{"role": "solid", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.2}]})",
          {{"viscosity", "0.1"}}),
      "set advection=flux"));
}

TEST(Notice, EnergyThatNothingFeeds) {
  EXPECT_TRUE(
      mentions(noticeAfter(100, "taylor-green", {{"confinement", "10"}, {"viscosity", "0"}}), "set confinement to 0"));
  Session stirred = sessionFrom("turbulence", {{"resolution", "24"}}, 2);
  stirred.stroke({.from = {0.2F, 0.5F}, .to = {0.8F, 0.5F}, .radius = 0.2F, .velocity = {5, 0}});
  stirred.step();
  EXPECT_EQ(stirred.notice(), "");
  EXPECT_TRUE(mentions(noticeAfter(1, "smoke-trail", {{"confinement", "5"}}), "Confinement acts as 0.3"));
}

TEST(Notice, KeysThatDoNotApply) {
  EXPECT_TRUE(
      mentions(noticeAfter(0, "plume", {{"gravity", "1"}}), "gravity does not apply to this scene: it needs liquid"));
  EXPECT_TRUE(mentions(noticeAfter(0, "plume", {{"pic", "0.1"}}), "it needs advection to be flip"));
  EXPECT_TRUE(
      mentions(noticeAfter(0, "plume", {{"advection", "flux"}, {"backtrace", "heun"}}), "backtrace does not apply"));
  EXPECT_TRUE(mentions(noticeAfter(0, R"({"initial": {"smoke": 1, "color": "#ff0000"}})"), "Set the parameter color"));
  EXPECT_EQ(noticeAfter(0, "textbook", {{"advection", "flux"}}), "") << "the preset's own keys may lie idle";
}

TEST(Notice, AFirstVelocityAlongAWayThatIsNotFree) {
  const auto noticeWith = [](const std::string& keys) {
    return sessionFrom(R"({"domain": {"depth": 1}, "parameters": {"resolution": 8}, "items": [
        {"role": "solid", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.2, "density": 1, )" +
                       keys + "}]}")
        .notice();
  };
  EXPECT_TRUE(mentions(noticeWith(R"("w": 1)"), "its w does nothing"));
  EXPECT_TRUE(mentions(noticeWith(R"("u": 1, "free": "y")"), "its u does nothing"));
  EXPECT_EQ(noticeWith(R"("w": 1, "depth": 0.4)"), "");
}

TEST(Notice, BodiesThatAreAllInOnePlace) {
  std::string items;
  for (int body = 0; body < 200; ++body)
    items += R"(,{"role": "solid", "shape": "box", "x": 0.5, "y": 0.5, "width": 0.3, "height": 0.3, "density": 2})";
  Session session = sessionFrom("{\"items\": [" + items.substr(1) + "]}", {{"resolution", "16"}});
  EXPECT_TRUE(mentions(session.notice(), "more points than can be followed"));
}

TEST(Notice, ABodyThatStartsNowhereIsRefused) {
  for (const std::string keys : {R"("y": "1 / t")", R"("y": 0.5, "angle": "1 / t")"}) {
    const std::string body = R"({"role": "solid", "shape": "disc", "x": 0.5, "radius": 0.1, "density": 2, )" + keys;
    EXPECT_TRUE(mentions(errorOf([&] { sceneFrom("{\"items\": [" + body + "}]}"); }), "numbers at t = 0"));
  }
}

TEST(Notice, OfAThinBodyGoesWhenItIsThickened) {
  Session session = sessionFrom(R"({"variables": {"thick": {"value": 0.01, "min": 0, "max": 1}}, "items": [
      {"role": "solid", "shape": "box", "x": 0.5, "y": 0.5, "width": 0.3, "height": "thick", "density": 1}]})",
                                {{"resolution", "16"}}, 1);
  EXPECT_TRUE(mentions(session.notice(), "thinner"));
  session.set("thick", "0.2");
  EXPECT_EQ(session.notice(), "");
}

TEST(Notice, AnItemThatLosesItsPlaceStopsTheRun) {
  for (const char* role : {"solid", "source", "drain"}) {
    Session session = sessionFrom(std::format(R"j({{"parameters": {{"resolution": 8}},
        "items": [{{"role": "{}", "shape": "disc", "x": "sqrt(0.11 - t)", "y": 0.5, "radius": 0.2}}]}})j",
                                              role),
                                  {}, 5);
    try {
      session.step();
      ADD_FAILURE() << role;
    } catch (const RunError& error) {
      EXPECT_TRUE(mentions(error.what(), std::format("items[0], the {}", role)));
      EXPECT_TRUE(mentions(error.what(), "t = 0.12"));
    }
  }
}

TEST(LaterNames, AVariableThatDiffersFromAFieldOnlyInCaseHasANotice) {
  const auto noticeWith = [](const std::string& formula) {
    return sessionFrom(R"({"variables": {"U": 1}, "items": [{"role": "force", "shape": "everywhere", "ax": ")" +
                           formula + "\"}]}",
                       {{"resolution", "8"}})
        .notice();
  };
  EXPECT_TRUE(mentions(noticeWith("U - u"), "U and u are both the variable"));
  EXPECT_EQ(noticeWith("U * U - v"), "");
}

TEST(LaterNames, AVariableHidesThem) {
  const ScenePtr scene =
      sceneFrom(R"({"variables": {"erf": 2, "pic_rate": 3, "cubic_velocity": {"value": 5, "min": 0, "max": 9}},
      "initial": {"smoke": "erf * pic_rate * cubic_velocity"}})");
  EXPECT_EQ(scene->initial["smoke"]->at(0, 0, 0), 30);
  EXPECT_EQ(scene->value("pic_rate"), 0);
}

TEST(LaterNames, TheErrorFunctionIsKnownAndAnUnknownOneIsNamed) {
  EXPECT_NEAR(Formula("erf(x)", {}).at(1, 0, 0), 0.8427007929, 1e-9);
  EXPECT_NEAR(Formula("erfc(x)", {}).at(2, 0, 0), 0.0046777350, 1e-9);
  EXPECT_TRUE(
      mentions(errorOf([] { Formula("2 * gamma(x)", {}); }), "the function \"gamma\" is not known, at character 5"));
}

}  // namespace
}  // namespace eddy
