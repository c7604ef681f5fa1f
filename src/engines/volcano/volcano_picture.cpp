// Works out the light that the renderer cannot: the shadow of the smoke, on itself and on the ground.
#include "engines/drawing.hpp"
#include "engines/volcano/volcano.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// More add nothing that can be seen.
constexpr int kMostDrawn = 60'000;
// The optical depth that a fresh puff adds to its cell.
constexpr float kPuffDepth = 0.035F;

int strideFor(const Swarm& swarm) { return swarm.count() / kMostDrawn + 1; }

// From 1 at birth to 0 at the end of a life.
Float4 thicknessAt(Float4 lifeUsed) { return clamp(2.2F * (1.0F - lifeUsed), 0, 1); }

// The smoke's optical depth in each cell of a coarse cube, and the fraction of sunlight that reaches it.
struct Light {
  static constexpr int kCells = 48;

  // Points are in cells. Outside, the nearest cell stands in.
  static Float4 at(const Grid<3>& cube, Vec4x3 points) {
    return Sampler(cube).at(perAxis<3>([&](int axis) { return clamp(points[axis], 0.5F, kCells - 0.5F); }));
  }

  Grid<3> depth{Domain{kCells, kCells, kCells}};
  Grid<3> sun = depth;
};

// The sun is low, so its light is followed across the cube a row at a time, dimming by Beer's law.
Light findLight(const Volcano& volcano) {
  Light light;
  for (int first = 0; first < volcano.smoke.count(); first += kLanes) {
    const Vec4x3 at = Light::kCells / volcano.width * volcano.smoke.vectors(Swarm::kX, first);
    const Int4 isInside = (min(at.x, at.y) >= 0.0F) & (max(max(at.x, at.y), at.z) < float{Light::kCells});
    const Int4 cells = indicesIn(light.depth, at);
    const Float4 depth =
        where(volcano.smoke.living(first) & isInside,
              kPuffDepth * thicknessAt(volcano.smoke.four(Swarm::kAge, first) / volcano.settings.smokeLife));
    for (int lane = 0; lane < kLanes; ++lane) light.depth.row(0)[cells[lane]] += depth[lane];
  }
  // It comes from low y, so each row of constant y needs only the one before it.
  const Vec4x3 towardsSun = splat((1 / -Landscape::kSun.y) * Landscape::kSun);
  const RowLayout layout(light.sun);
  for (int n = 0; n < layout.rows; ++n) {
    layout.visit(n % Light::kCells * Light::kCells + n / Light::kCells, [&, sun = light.sun.writer()](const Quad& q) {
      const Vec4x3 before = q.position(light.sun.offset()) + towardsSun;
      const Float4 depth = Light::at(light.depth, before);
      sun.set(q, q.j == 0 ? splat(1) : flushTiny(Light::at(light.sun, before) / (1.0F + depth + 0.5F * depth * depth)));
    });
  }
  return light;
}

void drawGround(const Volcano& volcano, const Light& light, Landscape& landscape) {
  Grid<2> lavaCover(volcano.scene->domain);
  Grid<2> lavaHeat(volcano.scene->domain);
  const int stride = strideFor(volcano.lava);
  for (int first = 0; first < volcano.lava.count(); first += kLanes * stride) {
    const Vec4x3 at = volcano.lava.vectors(Swarm::kX, first);
    const Int4 isFlowing =
        volcano.lava.living(first) & (at.z < volcano.terrain.under({at.x, at.y}).height + volcano.scene->domain.dx / 4);
    forEachLane(isFlowing, [&](int lane) {
      volcano.terrain.spread(lavaCover, {at.x[lane], at.y[lane]}, static_cast<float>(stride));
      volcano.terrain.spread(
          lavaHeat, {at.x[lane], at.y[lane]},
          static_cast<float>(stride) * (volcano.lava[Swarm::kTemperature][first + lane] - kAirTemperature));
    });
  }
  Image& image = landscape.ground;
  image.resize(lavaCover.nx(), lavaCover.ny(), kLanes);
  const float dx = volcano.scene->domain.dx;
  // Half a particle covers half a cell, on a grid of 160.
  const float halfCover = 0.5F * std::pow(160 * dx / volcano.width, 2.0F);
  forEachQuad(volcano.pool, lavaCover, [&](const Quad& q) {
    const Vec4x2 place = dx * q.position(lavaCover.offset());
    const Float4 height = volcano.terrain.height.reader()[q];
    const Float4 warmth =
        (lavaHeat.reader()[q] + halfCover * volcano.terrain.warmth.reader()[q]) / (lavaCover.reader()[q] + halfCover);
    const Float4 sun = Light::at(light.sun, Light::kCells / volcano.width * Vec4x3{place.x, place.y, height});
    for (int lane = 0; lane < kLanes && q.inside[lane] != 0; ++lane) {
      store(&image.values[kLanes * (q.j * image.width + q.i + lane)],
            Float4{height[lane] / volcano.width, volcano.terrain.deposit.reader()[q][lane] / volcano.width,
                   kAirTemperature + warmth[lane], sun[lane]});
    }
  });
}

void drawParticles(const Volcano& volcano, const Light& light, Landscape& landscape) {
  landscape.lava.clear();
  landscape.smoke.clear();
  for (int k = 0; k < volcano.lava.count(); k += strideFor(volcano.lava)) {
    const auto of = [&](Swarm::Column column) { return volcano.lava[column][k] / volcano.width; };
    landscape.lava.push_back({{of(Swarm::kX), of(Swarm::kY), of(Swarm::kZ)},
                              volcano.lava[Swarm::kTag][k],
                              {of(Swarm::kU), of(Swarm::kV), of(Swarm::kW), volcano.lava[Swarm::kTemperature][k]}});
  }
  for (int first = 0; first < volcano.smoke.count(); first += kLanes * strideFor(volcano.smoke)) {
    const Vec4x3 at = (1 / volcano.width) * volcano.smoke.vectors(Swarm::kX, first);
    const Vec4x3 inCube = float{Light::kCells} * at;
    const Float4 age = volcano.smoke.four(Swarm::kAge, first);
    const Float4 sun = Light::at(light.sun, inCube);
    const Float4 sky = 1.0F / (1.0F + Light::at(light.depth, inCube + splat(Vec3{0, 0, 1})) +
                               Light::at(light.depth, inCube + splat(Vec3{0, 0, 2.5F})));
    const Float4 thickness = thicknessAt(age / volcano.settings.smokeLife);
    for (int lane = 0; lane < std::min(kLanes, volcano.smoke.count() - first); ++lane) {
      landscape.smoke.push_back({{at.x[lane], at.y[lane], at.z[lane]},
                                 volcano.smoke[Swarm::kTag][first + lane],
                                 {age[lane], thickness[lane], sun[lane], sky[lane]}});
    }
  }
}

}  // namespace

void drawPicture(const Volcano& volcano, const FieldSpec& /*shown*/, const ViewSettings& /*view*/, Picture& picture) {
  picture.domain = volcano.scene->domain;
  drawField(volcano.pool, volcano.terrain.height, picture);
  Landscape& landscape = picture.landscape;
  const Light light = findLight(volcano);
  drawGround(volcano, light, landscape);
  drawParticles(volcano, light, landscape);
  landscape.ventHeight = volcano.ventPosition().z / volcano.width;
  const auto isFresh = [](float age) { return age < 1.5F; };
  const auto fresh = static_cast<float>(std::ranges::count_if(volcano.lava.values(Swarm::kAge), isFresh));
  landscape.glow = fresh / (fresh + 1500);
}

}  // namespace eddy
