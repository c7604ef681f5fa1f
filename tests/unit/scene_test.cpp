#include "scene/json.hpp"
#include "scene/packing.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Scene, ErrorsNameTheKeyTheValueAndWhatIsAllowed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"plum", "no preset \"plum\". Did you mean \"plume\"?"},
      {"#scene=plume&resolutoin=5", "no key \"resolutoin\". Did you mean \"resolution\"?"},
      {"#scene=plume&resolution=4097", "resolution is \"4097\", but it must be a whole number from 4 to 4096."},
      {"#scene=plume&resolution=64.5", "whole number"},
      {"#scene=plume&dt=0,5", "not a comma"},
      {"#scene=plume&dt=nan", "dt is \"nan\""},
      {"#scene=plume&pressure=jacoby", "multigrid, cg, gauss-seidel or jacobi. Did you mean \"jacobi\"?"},
      {R"({"itmes": []})", "Did you mean \"items\"?"},
      {R"({"items": [{"role": "source", "shape": "disc", "x": 0, "y": 0}]})", "items[0].radius is missing"},
      {R"({"items": [{"role": "source", "shape": "disc", "x": "y", "y": 0, "radius": 1}]})", "cannot depend on x or y"},
      {R"({"domain": {"left": "periodic"}})", "both be periodic"},
      {R"({"domain": {"left": "inflow"}})", "needs a velocity"},
      {R"({"domain": {"width": 33}})", "32 times"},
      {R"({"variables": {"dt": 1}})", "already has a meaning"},
      {R"({"parameters": 3})", "must be an object"},
      {"{\n\"title\": }", "line 2"},
      {"[]", "must be a JSON object"}};
  for (const auto& [source, expected] : cases) EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(source); }), expected));
}

TEST(Scene, LoadsAsEditorsSaveIt) {
  const ScenePtr scene =
      sceneFrom("\xEF\xBB\xBF// Mine\r\n{\"Parameters\": {\"PRESSURE\": \"Jacobi\", /* fine */ \"dt\": \"0.5\"}}\r\n");
  EXPECT_EQ(linkTo(*scene), linkTo(*sceneFrom(R"({"parameters": {"pressure": "jacobi", "dt": "0.5"}})")));
  EXPECT_EQ(scene->value("dt"), 0.5);
}

TEST(Scene, LimitsHoldJustInsideAndJustOutside) {
  const auto nested = [](int depth) {
    return "{\"title\":" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
  };
  EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(nested(32)); }), "title is a list"));
  EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(nested(33)); }), "32 deep"));
  const auto withItems = [](int count) {
    std::string items;
    for (int item = 0; item < count; ++item) items += R"(,{"role":"source","shape":"everywhere"})";
    return "{\"items\":[" + items.substr(1) + "]}";
  };
  EXPECT_EQ(sceneFrom(withItems(10'000))->items.size(), 10'000U);
  EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(withItems(10'001)); }), "limit is 10000"));
}

TEST(Scene, SizesHoldJustInsideAndJustOutside) {
  const auto padded = [](std::size_t bytes) { return "{" + std::string(bytes - 2, ' ') + "}"; };
  const auto inLink = [&](std::size_t bytes) { return "#scene=plume&patch=" + pack(padded(bytes)); };
  const auto withFormula = [](std::size_t length) {
    return R"({"initial": {"u": ")" + std::string(length - 1, ' ') + "x\"}}";
  };
  const auto atSize = [](int resolution) { return "#scene=plume&resolution=" + std::to_string(resolution); };
  for (const auto& [inside, outside, limit] :
       {std::tuple{padded(kMaxDocumentBytes), padded(kMaxDocumentBytes + 1), "8 MB"},
        {inLink(kMaxDocumentBytes), inLink(kMaxDocumentBytes + 1), "8 MB"},
        {withFormula(2000), withFormula(2001), "2000 characters"},
        {atSize(4), atSize(3), "from 4"},
        {atSize(4096), atSize(4097), "to 4096"}}) {
    EXPECT_EQ(errorOf([&] { Limits().check(*sceneFrom(inside)); }), "(no error)");
    EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(outside); }), limit));
  }
}

TEST(Scene, WorkIsLimitedByWhatItemsCover) {
  const auto withDiscs = [](const std::string& radius) {
    std::string items;
    for (int item = 0; item < 100; ++item)
      items += R"(,{"role":"source","shape":"disc","x":0,"y":0,"smoke":1,"radius":)" + radius + "}";
    return errorOf([&] {
      Limits{.work = 1e7}.check(*sceneFrom("{\"items\":[" + items.substr(1) + "]}", {{"resolution", "256"}}));
    });
  };
  EXPECT_EQ(withDiscs("0.02"), "(no error)");
  for (const char* radius : {"0.5", "\"0.02 + t\""}) EXPECT_TRUE(mentions(withDiscs(radius), "too much work"));
}

TEST(Scene, TheWidthFollowsFromTheDomainAndDtFromTheResolution) {
  const ScenePtr wide = sceneFrom(R"({"domain": {"width": 6, "height": 4}, "parameters": {"resolution": 37}})");
  EXPECT_EQ(wide->domain.nx, 56);
  EXPECT_DOUBLE_EQ(wide->cellWidth, 4.0 / 37);
  EXPECT_DOUBLE_EQ(sceneFrom("plume", {{"resolution", "512"}})->value("dt"), 1.0 / 120);
}

TEST(Scene, AMutatedFileLoadsOrIsAnInputError) {
  const std::string file = sceneFrom("ember")->toText();
  const Names scraps{"null", "[]", "{}", "-1", "true", "\"\"", "1e308", "[[1,2]]", "\"x\""};
  Dice dice(5);
  int loaded = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string text = file;
    const std::size_t value = text.find(": ", dice.below(text.size() - 200)) + 2;
    text.replace(value, text.find_first_of(",\n", value) - value, scraps[dice.below(scraps.size())]);
    loaded += errorOf([&] { sceneFrom(linkTo(*sceneFrom(text))); }) == "(no error)" ? 1 : 0;
  }
  EXPECT_GT(loaded, 20);
  EXPECT_LT(loaded, 280);
}

}  // namespace
}  // namespace eddy
