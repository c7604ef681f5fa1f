#include "scene/scene_reader.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ranges>

#include "core/errors.hpp"
#include "scene/dependencies.hpp"
#include "scene/entry.hpp"
#include "scene/idle_keys.hpp"
#include "scene/instrument_reader.hpp"
#include "scene/item_reader.hpp"
#include "scene/painting.hpp"
#include "scene/panes.hpp"
#include "scene/presets.hpp"
#include "scene/side_reader.hpp"
#include "scene/sliders.hpp"

namespace eddy {
namespace {

constexpr std::size_t kMaxItems = 10'000;
// Each pair of them may touch.
constexpr int kMaxFreeBodies = 1000;
// Each takes megabytes, and most of a second to sample.
constexpr std::size_t kMaxMeshes = 32;
constexpr std::size_t kMaxControls = 100;
constexpr std::size_t kMaxPlots = 12;
// Each may be a formula, and the page compiles them all before it answers.
constexpr std::size_t kMaxTexts = 80'000;
constexpr int kMinCells = 4;
constexpr int kMaxAspect = 32;
// No variable can be called after one of its engine's keys in this list, which is that of the first release. It hides
// any other key, so that a new one breaks no scene.
constexpr std::string_view kFirstKeys =
    " advection air air_resolution ambient backend backtrace buoyancy cfl color confinement cooling cycle cycles decay"
    " diffusion diffusion_iterations diffusivity drag dt dye_scale edges expansion freezing friction grain gravity"
    " interpolation iterations particle_limit particles pic pressure project project_first relaxation repose resolution"
    " sampling seed self_advection skip_advect skip_conduct skip_diffuse skip_extrapolate skip_forces skip_sources"
    " skip_surface smoke_life solids surface tilt tolerance turbulence vent_radius viscosity volume_correction voxels"
    " warm_start wind wind_direction ";

std::size_t countTexts(const Json& value) {
  if (!value.is_structured()) return value.is_string() ? 1 : 0;
  return std::transform_reduce(value.begin(), value.end(), std::size_t{0}, std::plus(), countTexts);
}

void checkCostlyItems(std::span<const Item> items) {
  if (std::ranges::count_if(items, [](const Item& item) { return item.freedom.has_value(); }) > kMaxFreeBodies)
    throw InputError(std::format("A scene can have at most {} free bodies.", kMaxFreeBodies));
  std::vector<const Mesh*> meshes;
  for (const Item& item : items) {
    const Mesh* mesh = item.shape.mesh.get();
    if (mesh != nullptr && std::ranges::count(meshes, mesh) == 0) meshes.push_back(mesh);
    if (meshes.size() > kMaxMeshes)
      throw InputError(std::format("A scene can have at most {} different meshes.", kMaxMeshes));
  }
}

// Reads a document in the order in which its parts may depend on each other.
class SceneReader {
 public:
  SceneReader(Json document, Schemas schemas) : document_(std::move(document)) { scene_.schemas = schemas; }

  ScenePtr read(const Overrides& overrides) && {
    root().allowOnly(keysWith({"items", "painted", "panes", "strokes", "curves"}));
    if (document_.contains("items") && countTexts(document_.at("items")) > kMaxTexts)
      throw InputError(std::format("The items hold more than {} formulas and words in quotes.", kMaxTexts));
    readHeading();
    declareSettings();
    for (const Override& change : overrides) write(change);
    readSliders();
    readGrid();
    readDerivedVariables();
    readParameters();
    const Json preset = presetDocument(scene_.preset);
    fitSliders(scene_, preset, constants_);
    if (root()["initial"]["liquid"].isGiven() && !schema().has(Role::liquid))
      throw InputError(schema().subject() + " cannot have liquid.");
    allowOnly(root()["initial"], schema(), schema().initialKeys());
    scene_.isLandscape() ? readLandscape() : readContents();
    scene_.scales = readScales(root()["scales"], constants_);
    if (scene_.density() != 1) scene_.scales.units.mass = "mass";
    scene_.scales.units.hasDepth = scene_.hasDepth();
    scene_.past = readPast(root()["past"]);
    for (const Entry& plot : root()["plots"].elements(kMaxPlots))
      scene_.plots.push_back(readPlot(plot, constants_, scene_.items));
    for (const Entry& key : root()["controls"].elements(kMaxControls)) {
      scene_.controls.push_back(scene_.setting(lowerCase(key.text())).parameter.key);
    }
    scene_.document = std::make_shared<const Json>(std::move(document_));
    markRestartingKeys(scene_);
    dropMarksOfOtherSetUps(scene_, preset);
    scene_.notices = scene_.notices + noticesOfIdleKeys(scene_, preset);
    return std::make_shared<const Scene>(std::move(scene_));
  }

 private:
  [[nodiscard]] Entry root() const { return {&document_, ""}; }
  [[nodiscard]] const EngineSchema& schema() const { return *scene_.schema; }

  static Names keysWith(const Names& contents) {
    return Names{"$schema",   "version", "preset",     "engine",  "title",  "caption", "controls",
                 "variables", "domain",  "parameters", "initial", "scales", "plots",   "past"} +
           contents;
  }

  void readLandscape() {
    root().allowOnly(keysWith({"curves"}));
    scene_.initialTerrain = root()["initial"]["terrain"].formula(constants_, Varies::freely, 0);
    Names keys;
    for (const CurveSpec& spec : schema().curves) {
      const Entry entry = root()["curves"][spec.key];
      const Formula formula = entry.formula(constants_, Varies::inTime, spec.usual);
      if (formula.variesInTime() && formula.keyframes().empty())
        entry.reject("a curve must be a number or [[time, value], ...].");
      scene_.curves.push_back({&spec, formula});
      keys.push_back(spec.key);
    }
    root()["curves"].allowOnly(keys);
  }

  void readContents() {
    readSides(root()["domain"], constants_, scene_);
    root().allowOnly(keysWith({"items", "painted", "panes", "strokes"}));
    scene_.panes = readPanes(root()["panes"], scene_);
    scene_.strokes = readStrokes(root()["strokes"]);
    if (const Entry liquid = root()["initial"]["liquid"]; liquid.isGiven())
      scene_.initialLiquid = liquid.formula(constants_, Varies::freely);
    scene_.initial = readFluid(root()["initial"], constants_, schema());
    for (const Entry& item : root()["items"].elements(kMaxItems))
      scene_.items.push_back(readItem(item, constants_, schema()));
    checkCostlyItems(scene_.items);
    nameItems(scene_.items);
    if (scene_.hasDepth() && root()["painted"].isGiven())
      throw InputError("A scene with a depth cannot have painted cells. Use solid items.");
    scene_.painted = readPainting(root()["painted"], scene_.domain);
    if (!scene_.painted.empty() && !schema().has(Role::solid))
      throw InputError(std::format("The {} engine cannot have solids.", scene_.engine));
    findScalars();
  }

  void findScalars() {
    const auto isGiven = [&](std::string_view field) {
      const auto gives = [&](const FluidFormulas& fluid) { return fluid[field] != nullptr; };
      return gives(scene_.initial) ||
             std::ranges::any_of(std::views::join(scene_.sides), gives, &SideFormulas::fluid) ||
             std::ranges::any_of(scene_.items, gives, &Item::fluid);
    };
    scene_.hasDye = !scene_.hasLiquid() || isGiven("smoke");
    if (isGiven("fuel") && scene_.hasLiquid()) throw InputError("A scene with liquid cannot have fuel.");
    for (const FieldSpec& field : schema().fields) {
      const bool isImplied = field.name == "smoke" || (field.name == "temperature" && isGiven("fuel"));
      const bool isWanted = field.tint >= 0 ? scene_.value("color") != 0 : isImplied || isGiven(field.name);
      if (field.isScalar() && isWanted) scene_.scalars.push_back(&field);
    }
  }

  void readHeading() {
    if (root()["version"].isGiven()) checkFormatVersion(root()["version"].asTyped());
    document_["version"] = kFormatVersion;
    scene_.preset = lowerCase(root()["preset"].text(kCustomScene));
    if (!isPreset(scene_.preset)) scene_.preset = kCustomScene;
    document_["preset"] = scene_.preset;
    scene_.title = root()["title"].text("Untitled scene");
    scene_.caption = root()["caption"].text("");
  }

  void declareSettings() {
    Names engines;
    for (const EngineSchema& schema : scene_.schemas) engines.push_back(schema.name);
    const EngineSchema& flat = scene_.schemas[root()["engine"].choice(engines, 0)];
    const Entry depth = root()["domain"]["depth"];
    if (depth.isGiven() && !flat.withDepth) depth.reject("only the mac and spectral engines take a depth.");
    const EngineSchema& schema = depth.isGiven() ? *flat.withDepth : flat;
    scene_.engine = schema.name;
    scene_.schema = &schema;
    Names keys;
    Names reservedKeys;
    for (const Parameter& parameter : schema.parameters) {
      if (kFirstKeys.find(" " + parameter.key + " ") != std::string_view::npos) reservedKeys.push_back(parameter.key);
      keys.push_back(parameter.key);
    }
    for (const std::string& key : root()["parameters"].keys()) rejectIfOnlyFlat(flat, key);
    root()["parameters"].allowOnly(keys);

    for (const std::string& name : root()["variables"].keys()) {
      checkVariableName(name, reservedKeys);
      const Entry entry = root()["variables"][name];
      if (entry.isObject()) scene_.settings.push_back({.parameter = declareSlider(name, entry), .isVariable = true});
    }
    for (Parameter parameter : schema.parameters) {
      if (root()["variables"][parameter.key].isObject()) parameter.key.insert(0, kOwnPrefix);
      scene_.settings.push_back({.parameter = std::move(parameter)});
    }
  }

  void rejectIfOnlyFlat(const EngineSchema& flat, const std::string& key) const {
    const auto has = [&](const EngineSchema& each) {
      return std::ranges::count(each.parameters, key, &Parameter::key) > 0;
    };
    if (has(flat) && !has(schema()))
      throw InputError(std::format("The key {} is only for a scene with no depth.", quote(key)));
  }

  static void checkVariableName(const std::string& name, const Names& parameterKeys) {
    const Names linkAndDomainKeys{"v", "scene", "patch", "controls", "width", "height", "dx"};
    if (name.empty() || name.size() > 40 || name[0] < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      throw InputError(
          std::format("The variable {} needs a short name of letters, digits and _, a letter first.", quote(name)));
    }
    if (Formula::isReserved(name) || std::ranges::count(parameterKeys, name) > 0 ||
        std::ranges::count(linkAndDomainKeys, name) > 0) {
      throw InputError(std::format(
          "A variable cannot be called {}: that name already has a meaning, in either letter case.", quote(name)));
    }
  }

  static Parameter declareSlider(const std::string& name, const Entry& entry) {
    entry.allowOnly({"value", "min", "max", "scale", "label", "unit", "help"});
    const Range range{entry["min"].number({}), entry["max"].number({})};
    if (range.max <= range.min) entry["max"].reject("it must be above min.");
    const std::size_t scale = entry["scale"].choice({"linear", "log", "integer"}, 0);
    if (scale == 1 && range.min <= 0) entry["min"].reject("a log scale must start above zero.");
    return {.key = name,
            .label = entry["label"].text(name),
            .initial = entry["value"].number({}),
            .range = range,
            .logarithmic = scale == 1,
            .unit = entry["unit"].text(""),
            .help = entry["help"].text(""),
            .kind = scale == 2 ? ValueKind::integer : ValueKind::number};
  }

  void write(const Override& change) {
    std::string key = lowerCase(trim(change.key));
    if (key == "controls") return writeControls(change.value);
    const std::optional<std::size_t> pane = takePanePrefix(key);
    const Setting& setting = scene_.setting(key);
    const Json value = asJson(setting.parameter, setting.parameter.parse(change.value));
    if (pane) return writeToPane(document_, *pane, setting.parameter.key, value);
    (setting.isVariable ? document_["variables"][key]["value"] : document_["parameters"][setting.name()]) = value;
  }

  void writeControls(const std::string& list) {
    Json& keys = document_["controls"] = Json::array();
    for (const auto& key : std::views::split(list, ',')) keys.push_back(lowerCase(trim({key.begin(), key.end()})));
    if (keys == Json::array({"none"})) keys.clear();
  }

  void readSliders() {
    for (Setting& setting : scene_.settings) {
      if (!setting.isVariable) continue;
      setting.value = root()["variables"][setting.parameter.key]["value"].number({});
      setting.parameter.check(setting.value);
      constants_[setting.parameter.key] = setting.value;
    }
  }

  [[nodiscard]] double readParameter(const Setting& setting) const {
    const Parameter& parameter = setting.parameter;
    const Entry entry = root()["parameters"][setting.name()];
    if (!entry.isGiven()) return parameter.initial;
    if (!parameter.isNumeric()) return parameter.parse(entry.asTyped());
    const double value = entry.number(constants_);
    parameter.check(value);
    return value;
  }

  void readGrid() {
    const Entry domain = root()["domain"];
    domain.allowOnly(Names{"width", "height", "depth"} + schema().sideNames());
    const double resolution = constants_["resolution"] = readParameter(scene_.setting("resolution"));
    const auto readLength = [&](const char* key) {
      const double length = domain[key].number(constants_, 1);
      if (length < 1e-6 || length > 1e6) domain[key].reject("it must be from 1e-6 to 1e6.");
      return length;
    };
    const double width = readLength("width");
    const double height = constants_["height"] = readLength("height");
    const double depth = domain["depth"].isGiven() ? readLength("depth") : height;
    if (std::max({width / height, height / width, depth / height}) > kMaxAspect) {
      throw InputError(std::format("The domain's sides cannot differ by more than {} times.", kMaxAspect));
    }
    const double dx = constants_["dx"] = height / resolution;
    const auto cellsIn = [&](const char* side, double length) {
      const auto cells = static_cast<int>(std::lround(length / dx));
      if (cells < kMinCells)
        scene_.notices.push_back(std::format(
            "A domain is at least {} cells across, so its {} is {:.3g} and not {:.3g}. Raise the resolution.",
            kMinCells, side, kMinCells * dx, length));
      return std::max(cells, kMinCells);
    };
    scene_.domain.nx = cellsIn("width", width);
    scene_.domain.ny = static_cast<int>(resolution);
    scene_.domain.dx = static_cast<float>(dx);
    scene_.cellWidth = dx;
    // Cells are square, so the real width is the nearest whole number of them.
    constants_["width"] = scene_.domain.nx * dx;
    if (!domain["depth"].isGiven()) return;
    scene_.domain.nz = cellsIn("depth", depth);
    constants_.try_emplace("depth", constants_.depth = scene_.domain.nz * dx);
  }

  void readDerivedVariables() {
    for (const std::string& name : root()["variables"].keys()) {
      const Entry entry = root()["variables"][name];
      if (!entry.isObject()) constants_[name] = entry.number(constants_);
    }
  }

  // A parameter's formula may use the parameters above it in the table, and an item's may use them all.
  void readParameters() {
    for (Setting& setting : scene_.settings) {
      if (setting.isVariable) continue;
      setting.value = readParameter(setting);
      const bool isPhysical = setting.parameter.isNumeric() && setting.parameter.effect != Effect::view;
      if (isPhysical) constants_.try_emplace(setting.parameter.key, setting.value);
    }
  }

  Json document_;
  Scene scene_;
  Constants constants_;
};

}  // namespace

ScenePtr resolveScene(Json document, Schemas schemas, const Overrides& overrides) {
  return SceneReader(std::move(document), schemas).read(overrides);
}

ScenePtr withOverrides(const Scene& scene, const Overrides& overrides) {
  return resolveScene(*scene.document, scene.schemas, overrides);
}

ScenePtr sceneOfPane(const Scene& scene, std::size_t pane) {
  Json document = *scene.document;
  document.erase("panes");
  return resolveScene(std::move(document), scene.schemas, scene.panes[pane].overrides);
}

void checkFormatVersion(std::string_view version) {
  const double number = parseNumber(version).value_or(0);
  if (number == kFormatVersion) return;
  throw InputError(std::format("The format version is {}, and this Eddy reads version {}.{}", quote(version),
                               kFormatVersion, number > kFormatVersion ? " It was made with a newer release." : ""));
}

}  // namespace eddy
