#include "session/runner.hpp"

#include "session/destinations.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

constexpr const char* kSmallPlume = "#scene=plume&resolution=16&dt=0.02";
constexpr Runner::Duration kAmple{60};

class RunnerTest : public testing::Test {
 protected:
  void load(const char* source) {
    runner.post([scene = sceneFrom(source)](Timeline& timeline) { timeline.load(scene); });
    finish();
  }

  void finish() {
    while (!runner.isIdle()) {
      runner.work(kAmple);
      runner.collect([] {});
    }
  }

  std::vector<std::string> failures;
  Runner runner{Timeline(Ensemble(testPool())), [this](const std::optional<Failure>& failure) {
                  failures.push_back(failure.value_or(Failure()).message);
                }};
};

TEST_F(RunnerTest, ItsThreadGivesTheSameBitsAndRepliesAfterTheFrame) {
  runner.startThread();
  load(kSmallPlume);
  std::int64_t stepAtReply = 0;
  std::uint64_t hash = 0;
  runner.postSteps(200, [&](const auto&) { stepAtReply = runner.frame().clock.step; });
  runner.post([&](Timeline& timeline) { hash = timeline.session().hash(); });
  finish();
  EXPECT_EQ(stepAtReply, 200);
  EXPECT_EQ(hash, sessionFrom(kSmallPlume, {}, 200).hash());
}

TEST_F(RunnerTest, AnyDisplayPlaysTheSameTimeInASecond) {
  for (const int hertz : {30, 60, 144, 240}) {
    load(kSmallPlume);
    runner.stopPlaying();
    for (int frame = 0; frame < hertz; ++frame) {
      runner.allow(1.001 / hertz);
      finish();
    }
    EXPECT_EQ(runner.frame().clock.step, 50) << hertz;
  }
}

TEST_F(RunnerTest, RunsToATimeWhileAnsweringCommandsUntilItIsStopped) {
  load("#scene=plume&resolution=16&dt=0.02&dock=measure");
  std::int64_t stepAtCommand = -1;
  std::size_t rows = 0;
  runner.postSeek(firstStepAt(1.01));
  runner.post([&](Timeline& timeline) { stepAtCommand = timeline.now().step; });
  finish();
  runner.post([&](Timeline& timeline) { rows = timeline.ensemble().runs()[0].history.rows().size(); });
  finish();
  EXPECT_EQ(stepAtCommand, 1);
  EXPECT_EQ(runner.frame().clock.step, 51);
  EXPECT_EQ(rows, 52U);

  runner.postSeek(firstStepAt(1e9));
  runner.post([&](Timeline&) { runner.stopPlaying(); });
  finish();
  EXPECT_EQ(runner.frame().clock.step, 52);
}

TEST_F(RunnerTest, AStallIsNotCaughtUp) {
  load(kSmallPlume);
  for (int frame = 0; frame < 600; ++frame) runner.allow(1.0 / 60);
  finish();
  EXPECT_LE(runner.frame().clock.step, 3);
}

TEST_F(RunnerTest, AFailureInPlayIsReportedOnce) {
  load(
      R"json({"parameters": {"resolution": 8}, "items": [{"role": "force", "shape": "everywhere", "ax": "1 / t"}]})json");
  runner.allow(1);
  finish();
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_TRUE(mentions(failures[0], "forces stage of step 1"));
}

}  // namespace
}  // namespace eddy
