// What is read off two fluids, and what the user should know of them.
#include <format>
#include <numbers>

#include "engines/mac/vof.hpp"
#include "numerics/interface_level.hpp"

namespace eddy {
namespace {

// Of densityOf(fraction) valueOf(quad), over all that is not solid.
template <class Density, class Value>
double integralOver(const VolumeOfFluid& flow, const Density& densityOf, const Value& valueOf) {
  return std::pow(flow.scene->cellWidth, 2) *
         sumOverQuads(flow.pool, flow.fraction,
                      [=, f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) {
                        return v[q] * densityOf(f[q]) * valueOf(q);
                      });
}

auto massOf(const VolumeOfFluid& flow) {
  return [air = flow.airDensity()](Float4 f) { return f + air * (1.0F - f); };
}

// Over the liquid's density.
double kineticEnergyIn(const VolumeOfFluid& flow) {
  return integralOver(flow, massOf(flow), [u = flow.fluid.velocity.readers()](const Quad& q) {
    return 0.25F * sumOverAxes<2>([&](int axis) {
             return u[axis][q] * u[axis][q] + u[axis][q.next(axis)] * u[axis][q.next(axis)];
           });
  });
}

double interfaceLengthOf(const VolumeOfFluid& flow, const Grid<2>& level) {
  return flow.scene->cellWidth * interfaceSize(flow.pool, flow.obstacles(), level);
}

// Its area, centroid and mean velocity. Returns the first.
double measureFluid(const VolumeOfFluid& flow, bool isLiquid, Measures& measures) {
  const std::string prefix = isLiquid ? "liquid_" : "air_";
  const auto shareOf = [=](Float4 f) { return isLiquid ? f : 1.0F - f; };
  const double area = integralOver(flow, shareOf, [](const Quad&) { return splat(1); });
  const auto meanOf = [&](const auto& valueOf) { return area > 0 ? integralOver(flow, shareOf, valueOf) / area : 0; };
  measures.push_back({prefix + "area", area, Unit::area});
  for (int axis = 0; axis < 2; ++axis) {
    const double cells = meanOf([=](const Quad& q) { return toFloat(q.indices(axis)) + 0.5F; });
    measures.push_back({prefix + "xy"[axis], flow.scene->cellWidth * cells, Unit::length});
  }
  for (int axis = 0; axis < 2 && (isLiquid || flow.hasAir()); ++axis) {
    const SiteReader u(flow.fluid.velocity[axis], Site::centre);
    measures.push_back({prefix + "uv"[axis], meanOf([=](const Quad& q) { return u[q]; }), Unit::speed});
  }
  return area;
}

bool hasOwnAngle(const Item& item) { return item.contactAngle.has_value(); }

std::string flatContact(const VolumeOfFluid& flow) {
  const auto isFlat = [&](double degrees) {
    return flow.tension > 0 && std::abs(degrees - 90) > 90 - kFlattestContact;
  };
  const auto hasFlat = [&](const Item& item) { return isFlat(item.contactAngle.value_or(90)); };
  if (!isFlat(flow.mac.contactAngle) && std::ranges::none_of(flow.scene->items, hasFlat)) return "";
  return std::format(
      "A contact angle acts as at least {} and at most {} degrees, since the grid holds no thinner wedge.",
      kFlattestContact, 180 - kFlattestContact);
}

}  // namespace

// It leaves out the energy of wetted walls, and so says nothing where there is any.
double energyOf(VolumeOfFluid& flow) {
  const bool wets = flow.mac.contactAngle != 90 || std::ranges::any_of(flow.scene->items, hasOwnAngle);
  const bool trades = flow.hasAir() && (flow.fluid.domain.letsFluidIn() || flow.scene->has(Role::drain));
  if (flow.fallsForever() || (flow.tension > 0 && wets) || trades) return 0;
  const double potential = integralOver(flow, massOf(flow), [&, lowest = splat(flow.lowestCorner())](const Quad& q) {
    return dot(splat(flow.gravity), lowest - flow.fluid.domain.dx * q.position(offsetOf<2>(Site::centre)));
  });
  return kineticEnergyIn(flow) + potential +
         (flow.tension > 0 ? flow.tension * interfaceLengthOf(flow, *flow.findSurface()) : 0);
}

Measures measuresOf(VolumeOfFluid& flow) {
  Measures measures = measuresOf(static_cast<Staggered<2>&>(flow));
  const auto named = [&](const char* name) -> double& {
    return std::ranges::find(measures, name, &Measure::name)->value;
  };
  named("kinetic_energy") = flow.mac.density * kineticEnergyIn(flow);
  named("smoke_mass") = integralOver(
      flow, [](Float4 f) { return f; }, [s = flow.fluid["smoke"].reader()](const Quad& q) { return s[q]; });
  const Grid<2>& level = *flow.findSurface();
  const double liquid = measureFluid(flow, /*isLiquid=*/true, measures);
  measures.push_back({"front", frontOf(flow, level), Unit::length});
  const double air = measureFluid(flow, /*isLiquid=*/false, measures);
  const double length = interfaceLengthOf(flow, level);
  measures.push_back({"interface_length", length, Unit::length});
  measures.push_back(
      {"circularity", length > 0 ? 2 * std::sqrt(std::numbers::pi * std::min(liquid, air)) / length : 0});
  for (int solid = 0; flow.tension > 0 && solid < flow.solids.firstTap(); ++solid) {
    const Twist pull = flow.mac.density * pullOn(flow, solid, {});
    for (int axis = 0; axis < 2; ++axis)
      measures.push_back(
          {flow.solids.bodies()[solid].item->name + "_tension_force_" + "xy"[axis], pull[axis], Unit::force});
  }
  return measures;
}

Names noticesOf(VolumeOfFluid& flow) {
  Names notices = noticesOf(static_cast<Staggered<2>&>(flow)) + Names{flatContact(flow)};
  if (flow.tension < 0.999F * flow.mac.tension / flow.mac.density)
    notices.push_back(
        std::format("Surface tension acts as {:.3g}, since more would split a step into over 1000 parts. Lower dt.",
                    flow.tension * flow.mac.density));
  if (flow.hasAir() && std::max(flow.airDensity(), 1 / flow.airDensity()) > 2e4F)
    notices.emplace_back(
        "The two densities differ by over 20,000 times, which leaves the lighter fluid's pressure few digits. "
        "Bring them nearer, or set air_density to 0.");
  if (std::abs(amountIn(flow) - flow.amount) > 0.01 * flow.amount + 10)
    notices.emplace_back(
        "The liquid's area is over 1% from what it should be. Raise the resolution, or lower the tolerance.");
  return notices;
}

}  // namespace eddy
