#include "session/timeline.hpp"
#include <map>
#include <random>
#include <ranges>
#include <set>
#include "core/errors.hpp"
#include "scene/edits.hpp"
#include "session/destinations.hpp"
#include "session/run_link.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

constexpr std::array kVariedScenes{"#scene=plume&resolution=24&confinement=0.4&particles=40",
                                   "#scene=plume-flip&resolution=24",
                                   "#scene=plume-slope&resolution=24&advection=apic",
                                   "#scene=wave-tank&resolution=16",
                                   "#scene=waterworks&resolution=24&viscosity=0.001",
                                   "#scene=cylinder&resolution=32",
                                   "#scene=heated-cavity&resolution=16",
                                   "#scene=smoke-trail&resolution=16",
                                   "#scene=crosswind&resolution=24",
                                   "#scene=volcano&resolution=8&air=stochastic"};

void goTo(Timeline& timeline, Moment goal) {
  timeline.headFor(goal);
  while (!timeline.isSettled() || timeline.now() < goal) timeline.advanceSlice();
}

Timeline timelineOf(const std::string& link, double budget = Timeline::kUsualBudget) {
  Timeline timeline(Ensemble(testPool()), budget);
  timeline.load(sceneFrom(link));
  return timeline;
}

Stroke strokeIn(const Scene& scene) {
  const float size = scene.domain.height();
  return {.from = {0.3F * size, 0.7F * size},
          .to = {0.6F * size, 0.8F * size},
          .radius = 0.1F * size,
          .velocity = {0.2F, 0},
          .sweptSmoke = 1,
          .act = scene.hasLiquid() ? Act::pour : Act::stir};
}

TEST(Timeline, SlicesAndLookingGiveTheSameBitsAsWholeSteps) {
  for (const char* link : kVariedScenes) {
    Timeline timeline =
        timelineOf(link + std::string(sceneFrom(link)->isLandscape() ? "" : "&cell_i=3&cell_j=4&arrows=1"));
    Frame frame;
    while (timeline.now().step < 4) {
      timeline.advanceSlice();
      timeline.ensemble().draw(frame, false);
      if (timeline.now().iteration == 1) timeline.session().raceSolvers();
    }
    EXPECT_EQ(timeline.session().hash(), sessionFrom(link, {}, 4).hash()) << link;
  }
}

TEST(Timeline, GoingBackFindsEveryMomentAsItWasOnAnyBudget) {
  for (const char* link : kVariedScenes) {
    for (const double budget : {Timeline::kUsualBudget, 3e5}) {
      Timeline timeline = timelineOf(link, budget);
      std::map<Moment, std::uint64_t> hashes;
      for (const Moment goal :
           {Moment{0}, Moment{20}, Moment{32}, Moment{35, 2}, Moment{36, 4, 1}, Moment{40}, Moment{66}}) {
        goTo(timeline, goal);
        if (goal.step == 20 || goal.step == 32) timeline.stroke(strokeIn(*timeline.session().scene()));
        hashes[timeline.now()] = timeline.session().hash();
        EXPECT_LE(timeline.keptBytes(), budget);
      }
      for (const auto& [moment, hash] : std::views::reverse(hashes)) {
        goTo(timeline, moment);
        EXPECT_EQ(timeline.session().hash(), hash) << link << " at step " << moment.step;
      }
      goTo(timeline, {66});
      EXPECT_EQ(timeline.session().hash(), hashes.rbegin()->second) << link;
    }
  }
}

TEST(Timeline, AChangeWithinAStepActsFromItsStartAndOutlivesGoingBack) {
  const std::string link = "#scene=plume&resolution=24";
  const auto changedAt = [&](int step, int steps) {
    Session session = sessionFrom(link, {}, step);
    session.set("confinement", "0.5");
    while (session.clock().step < steps) session.step();
    return session.hash();
  };
  Timeline timeline = timelineOf(link);
  goTo(timeline, {10, 4});
  timeline.update(sceneFrom(link, {{"confinement", "0.5"}}));
  goTo(timeline, {12});
  EXPECT_EQ(timeline.session().hash(), changedAt(10, 12));
  goTo(timeline, {5});
  goTo(timeline, {12});
  EXPECT_EQ(timeline.session().hash(), changedAt(5, 12));
}

std::uint64_t hashOfRerun(const std::string& link, Moment goal) {
  Timeline timeline(Ensemble::headless(testPool()));
  timeline.load(sceneFrom(link));
  timeline.runTo(goal);
  return timeline.chosen().hash();
}

void set(Timeline& timeline, const Overrides& keys) {
  timeline.update(afterEdit(*timeline.scene(), withOverrides(*timeline.scene(), keys)));
}

void expectRerunsFromItsLink(Timeline& timeline) {
  for (std::size_t pane = 0; pane < timeline.ensemble().paneCount(); ++pane) {
    const RunLink link = linkOfRun(timeline, pane);
    Session& session = timeline.ensemble().runOf(pane).session;
    ASSERT_TRUE(link.reruns);
    ASSERT_EQ(hashOfRerun(link.text, session.moment()), session.hash()) << "pane " << pane << " of " << link.text;
  }
}

TEST(Timeline, RecordedStrokesReplayFromALinkThatTheFirstReleaseCanRead) {
  for (const char* link : {"#scene=ember&resolution=24&record=1", "#scene=drop&resolution=24&record=1"}) {
    Timeline timeline = timelineOf(link);
    for (const int step : {0, 3, 3, 7}) {
      goTo(timeline, {step});
      timeline.stroke(strokeIn(*timeline.session().scene()));
    }
    goTo(timeline, {9});
    EXPECT_EQ(sessionFrom(linkOfRun(timeline, 0).text, {}, 9).hash(), timeline.session().hash());
    EXPECT_NE(sessionFrom(link, {}, 9).hash(), timeline.session().hash());
  }
}

// One of the things that a user does to a run.
void meddleWith(Timeline& timeline, std::mt19937& random) {
  const ScenePtr scene = timeline.scene();
  const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  std::vector<const Setting*> live;
  for (const Setting& each : scene->settings) {
    const bool isMild =
        each.isVariable || each.isOwn("dt") || each.isOwn("drag") || each.isOwn("wind") || each.isOwn("buoyancy");
    if (isMild && each.parameter.effect == Effect::live && each.parameter.kind == ValueKind::number)
      live.push_back(&each);
  }
  const Setting& setting = *live[below(live.size())];
  const Range range = setting.parameter.range;
  const Moment now = timeline.now();
  switch (below(scene->isLandscape() ? 3 : 8)) {
    case 0: goTo(timeline, {now.step + 1 + below(3)}); break;
    case 1:
      set(timeline,
          {{setting.parameter.key, formatNumber(std::clamp(0.9 * setting.value + 1e-4, range.min, range.max))}});
      break;
    case 2: goTo(timeline, {std::max<std::int64_t>(now.step - below(3), 0)}); break;
    case 3: timeline.stroke(strokeIn(*scene)); break;
    case 4: goTo(timeline, {now.step + 1, below(6), below(2)}); break;
    case 5:
      set(timeline, {{"skip_advect", std::to_string(below(2))}, {"view", below(2) == 0 ? "speed" : "pressure"}});
      break;
    case 6: timeline.load(sceneFrom(linkOfRun(timeline, 0).text)); break;
    default: timeline.update(afterEdit(*scene, withItemReshaped(*scene, 0, {.shift = {scene->domain.dx / 3, 0}})));
  }
  goTo(timeline, timeline.now());
  while (!timeline.isSettled()) timeline.advanceSlice();
}

TEST(Timeline, WhateverIsDoneToARunItsLinkRerunsIt) {
  std::mt19937 random(15);
  for (const char* link : {"#scene=plume&resolution=16", "#scene=plume-slope&resolution=16&advection=flip",
                           "#scene=waterworks&resolution=20", "#scene=cylinder&resolution=32",
                           "#scene=crosswind&resolution=16", "#scene=volcano&resolution=8&air=stochastic",
                           "#scene=plume&resolution=12&pane1.confinement=0.3&pane2.resolution=20&pane3.resolution=8"}) {
    Timeline timeline = timelineOf(link);
    for (int action = 1; action <= 48; ++action) {
      meddleWith(timeline, random);
      if (action % 4 == 0) ASSERT_NO_FATAL_FAILURE(expectRerunsFromItsLink(timeline)) << action;
    }
  }
}

TEST(Timeline, GoingBackOverAChangeKeepsTheStrokes) {
  Timeline timeline = timelineOf("#scene=plume&resolution=16");
  goTo(timeline, {3});
  timeline.stroke(strokeIn(*timeline.scene()));
  set(timeline, {{"buoyancy", "2"}});
  goTo(timeline, {0});
  goTo(timeline, {6});
  Session alone = sessionFrom("#scene=plume&resolution=16&buoyancy=2", {}, 3);
  alone.stroke(asRecorded(strokeIn(*timeline.scene())));
  for (int step = 3; step < 6; ++step) alone.step();
  EXPECT_EQ(timeline.session().hash(), alone.hash());
}

TEST(Timeline, AChangeBeforeTheFirstStepLeavesTheLinkShort) {
  Timeline timeline = timelineOf("#scene=plume&resolution=16");
  set(timeline, {{"buoyancy", "2"}});
  goTo(timeline, {3});
  EXPECT_EQ(linkOfRun(timeline, 0).text, linkTo(*sceneFrom("#scene=plume&resolution=16&buoyancy=2")));
  expectRerunsFromItsLink(timeline);
  timeline.setField("smoke", timeline.session().field("smoke").data);
  EXPECT_FALSE(linkOfRun(timeline, 0).reruns);
}

TEST(Timeline, APastThatCannotBeReplayedIsRefusedInWords) {
  for (const char* past : {R"({"was": {"/parameters/resolution": 8}})", R"({"was": {"/items/99999999/x": 1}})",
                           R"({"was": {"parameters": 1}})", R"({"was": {"/parameters": 1}})", R"({"was": {"": 1}})",
                           R"({"was": {"/parameters/viscosity": "-"}})", R"({"was": {"/items/x": 1}})",
                           R"({"step": 1})", R"({"was": {"/panes": [{"drag": 1}, {}]}})", R"({"was": {"/past": [1]}})",
                           R"({"step": -1, "was": {}})", R"({"stroke": [1, 2]})", R"({"was": {"/items/01": 1}})"}) {
    const std::string scene = std::format(
        R"({{"parameters": {{"resolution": 12}}, "items": [{{"role": "probe", "x": 0.5, "y": 0.5}}], "past": [{}]}})",
        past);
    EXPECT_THROW(timelineOf(scene), InputError) << past;
  }
}

TEST(Timeline, BackOneIterationFromTheEndOfAStepIsTheLastOfItsSolve) {
  Timeline timeline = timelineOf("#scene=textbook&resolution=16");
  goTo(timeline, {4});
  const auto iterations = static_cast<int>(measureOf(timeline.session(), "pressure_iterations"));
  goTo(timeline, strideAway(Stride::iteration, true)(timeline));
  EXPECT_EQ(timeline.now().step, 3);
  EXPECT_NEAR(timeline.now().iteration, iterations, 1);
  goTo(timeline, strideAway(Stride::iteration, false)(timeline));
  EXPECT_EQ(timeline.now(), Moment{4});
}

TEST(Panes, RunInLockstepAsTheyWouldAloneAndShareStrokesAndScale) {
  const std::string base = "#scene=plume&resolution=16&view=speed";
  const std::string link = base + "&difference=1&pane2.confinement=0.5&pane3.resolution=32&pane4.view=pressure";
  Timeline timeline = timelineOf(link);
  EXPECT_EQ(linkTo(*sceneFrom(link)), "#v=1&" + link.substr(1));
  const Stroke stroke = asRecorded(strokeIn(*timeline.session().scene()));
  timeline.stroke(stroke);
  goTo(timeline, {40});
  goTo(timeline, {34});
  const std::span runs = timeline.ensemble().runs();
  ASSERT_EQ(runs.size(), 3U);
  for (const auto& [run, keys, steps] :
       {std::tuple{1, Overrides{{"confinement", "0.5"}}, 34}, std::tuple{2, Overrides{{"resolution", "32"}}, 68}}) {
    Session alone = sessionFrom(base, keys);
    alone.stroke(stroke);
    for (int step = 0; step < steps; ++step) alone.step();
    EXPECT_EQ(runs[run].session.hash(), alone.hash());
  }
  Frame frame;
  timeline.ensemble().draw(frame, false);
  ASSERT_EQ(frame.panes.size(), 7U);
  EXPECT_EQ(frame.panes[0].scale.high, frame.panes[2].scale.high);
  EXPECT_EQ(frame.panes[3].scale.label, "Pressure");
  // The last pane shows the first one's run.
  EXPECT_EQ(frame.panes[6].picture.largestMagnitude, 0);
  EXPECT_GT(frame.panes[4].picture.largestMagnitude, 0);
}

TEST(Inspection, ACellsNumbersAgreeWithWhatTheStagesThenDo) {
  for (const char* interpolation : {"linear", "cubic"}) {
    Timeline timeline =
        timelineOf(std::format("#scene=textbook&resolution=16&cell_i=7&cell_j=5&interpolation={}", interpolation));
    goTo(timeline, {12, 1});
    Frame frame;
    timeline.ensemble().draw(frame, false);
    const CellReport cell = frame.cell.value_or(CellReport());
    double blended = 0;
    for (const auto& sample : cell.track.stencil) blended += sample.weight * sample.value;
    goTo(timeline, {12, 2});
    EXPECT_GT(blended, 0.01);
    EXPECT_NEAR(blended, at(timeline.session().field("smoke"), 7, 5), 1e-6);
    EXPECT_EQ(cell.centre, 4);
    EXPECT_EQ(cell.neighbours[kTop], -1);
  }
}

TEST(Inspection, TheRaceDoesNotDependOnTheDensity) {
  const auto firstResidual = [](const char* density) {
    return sessionFrom("plume", {{"resolution", "16"}, {"density", density}}, 3).raceSolvers()[0][0];
  };
  EXPECT_NEAR(firstResidual("1000") / firstResidual("1"), 1, 1e-3);
}

TEST(Inspection, TheRaceIsTheSolveThatTheStepMakes) {
  Timeline timeline = timelineOf("#scene=textbook&resolution=16");
  goTo(timeline, {5, 4});
  const std::vector<std::vector<float>> before = timeline.session().raceSolvers();
  goTo(timeline, {5, 4, 10});
  EXPECT_NEAR(measureOf(timeline.session(), "max_divergence") / before[2][10], 1, 1e-3);
  goTo(timeline, {6});
  EXPECT_NEAR(timeline.session().raceSolvers()[2][10] / before[2][10], 1, 1e-2);
  EXPECT_LT(before[0].size(), before[1].size());
  EXPECT_LT(before[2][100], before[3][100]);
}

// With a stage skipped, the state goes through it untouched, and the run ends elsewhere.
void expectSkips(const std::string& link, std::string_view stage) {
  SCOPED_TRACE(std::format("{} without {}", link, stage));
  Session session = sessionFrom(link, {}, 8);
  session.set(keyToSkip(stage), "1");
  session.advanceToLast(stage);
  const std::uint64_t before = session.hash();
  session.advanceStage();
  EXPECT_EQ(session.hash(), before);
  while (session.clock().step < 12) session.advanceStage();
  EXPECT_NE(session.hash(), sessionFrom(link, {}, 12).hash());
}

TEST(Stages, EachCanBeSkippedAndThatChangesTheRun) {
  std::set<std::string> tried;
  const auto warmPlume = [](const char* advection) {
    return std::format(R"({{"parameters": {{"resolution": 12, "advection": "{}", "viscosity": 0.01, "diffusivity": 0.01,
                            "expansion": 1}}, "items": [{{"role": "source", "shape": "disc", "x": 0.5, "y": 0.3,
                            "radius": 0.2, "temperature": 1}}]}})",
                       advection);
  };
  for (const std::string& link :
       Names{warmPlume("maccormack"), warmPlume("flux"), "#scene=waterworks&resolution=24&viscosity=0.001",
             "#scene=candle&resolution=32", "#scene=smoke-trail&resolution=16",
             "#scene=fountain&resolution=40&viscosity=0.001"}) {
    Session session = sessionFrom(link);
    for (const std::string_view stage : session.stageNames()) {
      if (session.scene()->find(keyToSkip(stage)) == nullptr) continue;
      expectSkips(link, stage);
      tried.insert(session.scene()->engine + keyToSkip(stage));
    }
  }
  for (const EngineSchema& schema : engineSchemas()) {
    for (const Parameter& parameter : schema.parameters) {
      if (parameter.key.starts_with("skip_")) EXPECT_TRUE(tried.contains(schema.name + parameter.key)) << parameter.key;
    }
  }
}

}  // namespace
}  // namespace eddy
