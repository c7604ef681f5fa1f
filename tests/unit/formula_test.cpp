#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Formula, EvaluatesPositionTimeAndConstantsInAnyCase) {
  const Formula formula("Lift * SIN(pi * x) + y^2 - mod(t, 3) + (x < 1 ? 10 : 20)", {{"lift", 4}});
  EXPECT_DOUBLE_EQ(formula.at(0.5, 3, -1), 4 + 9 - 2 + 10);
  EXPECT_TRUE(formula.variesInSpace());
  EXPECT_FALSE(Formula("2 * t", {}).variesInSpace());
  EXPECT_FALSE(Formula("2 * x", {}).variesInTime());
}

TEST(Formula, KeyframesJoinByLinesAndHoldAtTheEnds) {
  const Formula curve({{1, 10}, {3, 20}, {4, 0}});
  for (const auto& [time, value] : {Keyframe{0, 10}, {2, 15}, {3, 20}, {3.75, 5}, {9, 0}}) {
    EXPECT_DOUBLE_EQ(curve.at(0, 0, time), value);
  }
}

TEST(Formula, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"lfit * 2", "Did you mean \"lift\""}, {"x = 3", "\"==\""},
      {"0,5", "decimals with a point"},      {"1 / 0", "not a finite number"},
      {"sqrt(-1)", "not a finite"},          {"2 * (x", "parenthesis"},
      {"", "not a valid formula"},           {std::string(2001, '1'), "2000 characters"}};
  for (const auto& [text, expected] : cases) {
    EXPECT_TRUE(mentions(errorOf([&] { Formula(text, {{"lift", 1}}); }), expected));
  }
}

TEST(Formula, RandomTextCompilesOrIsAnInputError) {
  const Names pieces{"x", "t", "1", ".5", "(", ")",   "+",   "-",  "*", "^",
                     ",", "?", ":", "<=", "=", "sin", "min", "\"", " "};
  Dice dice(3);
  int compiled = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text;
    for (int count = 1 + dice.below(6); count > 0; --count) text += pieces[dice.below(pieces.size())];
    compiled += errorOf([&] { std::ignore = Formula(text, {}).at(1, 2, 3); }) == "(no error)" ? 1 : 0;
  }
  EXPECT_GT(compiled, 30);
}

}  // namespace
}  // namespace eddy
