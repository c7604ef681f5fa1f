// What is read off two fluids, and what the user should know of them.
#include <format>
#include <numbers>

#include "engines/mac/vof.hpp"
#include "numerics/distance.hpp"
#include "numerics/interface_level.hpp"

namespace eddy {
namespace {

// Of densityOf(fraction) valueOf(quad), over all that is not solid.
template <int D, class Density, class Value>
double integralOver(const VolumeOfFluid<D>& flow, const Density& densityOf, const Value& valueOf) {
  return std::pow(flow.scene->cellWidth, D) *
         sumOverQuads(flow.pool, flow.fraction,
                      [=, f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) {
                        return v[q] * densityOf(f[q]) * valueOf(q);
                      });
}

template <int D>
auto massOf(const VolumeOfFluid<D>& flow) {
  return [air = flow.airDensity()](Float4 f) { return f + air * (1.0F - f); };
}

// Over the liquid's density.
template <int D>
double kineticEnergyIn(const VolumeOfFluid<D>& flow) {
  return integralOver(flow, massOf(flow), [u = flow.fluid.velocity.readers()](const Quad& q) {
    return 0.25F * sumOverAxes<D>([&](int axis) {
             return u[axis][q] * u[axis][q] + u[axis][q.next(axis)] * u[axis][q.next(axis)];
           });
  });
}

template <int D>
double interfaceSizeOf(const VolumeOfFluid<D>& flow, const Grid<D>& level) {
  return timesCell<D - 1>(1, flow.scene->cellWidth) * interfaceSize(flow.pool, flow.obstacles(), level);
}

// Its size, centroid and mean velocity. Returns the first.
template <int D>
double measureFluid(const VolumeOfFluid<D>& flow, bool isLiquid, Measures& measures) {
  const std::string prefix = isLiquid ? "liquid_" : "air_";
  const auto shareOf = [=](Float4 f) { return isLiquid ? f : 1.0F - f; };
  const double volume = integralOver(flow, shareOf, [](const Quad&) { return splat(1); });
  const auto meanOf = [&](const auto& valueOf) {
    return volume > 0 ? integralOver(flow, shareOf, valueOf) / volume : 0;
  };
  measures.push_back({prefix + kSizeName<D>, volume, Unit::amount});
  for (int axis = 0; axis < D; ++axis) {
    const double cells = meanOf([=](const Quad& q) { return toFloat(q.indices(axis)) + 0.5F; });
    measures.push_back({prefix + "xyz"[axis], flow.scene->cellWidth * cells, Unit::length});
  }
  for (int axis = 0; axis < D && (isLiquid || flow.hasAir()); ++axis) {
    const SiteReader u(flow.fluid.velocity[axis], Site::centre);
    measures.push_back({prefix + "uvw"[axis], meanOf([=](const Quad& q) { return u[q]; }), Unit::speed});
  }
  return volume;
}

bool hasOwnAngle(const Item& item) { return item.contactAngle.has_value(); }

template <int D>
std::string flatContact(const VolumeOfFluid<D>& flow) {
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
template <int D>
double energyOf(VolumeOfFluid<D>& flow) {
  const bool wets = flow.mac.contactAngle != 90 || std::ranges::any_of(flow.scene->items, hasOwnAngle);
  const bool trades = flow.hasAir() && (flow.fluid.domain.letsFluidIn() || flow.scene->has(Role::drain));
  if (flow.fallsForever() || (flow.tension > 0 && wets) || trades) return 0;
  const double potential = integralOver(flow, massOf(flow), [&, lowest = splat(flow.lowestCorner())](const Quad& q) {
    return dot(splat(flow.gravity), lowest - flow.fluid.domain.dx * q.position(offsetOf<D>(Site::centre)));
  });
  return kineticEnergyIn(flow) + potential +
         (flow.tension > 0 ? flow.tension * interfaceSizeOf(flow, *flow.findSurface()) : 0);
}

template <int D>
Measures measuresOf(VolumeOfFluid<D>& flow) {
  Measures measures = measuresOf(static_cast<Staggered<D>&>(flow));

  replaceMeasure(measures, "kinetic_energy", flow.mac.density * kineticEnergyIn(flow));
  replaceMeasure(
      measures, "smoke_mass",
      integralOver(
          flow, [](Float4 f) { return f; }, [s = flow.fluid["smoke"].reader()](const Quad& q) { return s[q]; }));
  const Grid<D>& level = *flow.findSurface();
  const double liquid = measureFluid(flow, /*isLiquid=*/true, measures);
  measures.push_back({"front", frontOf(flow, level), Unit::length});
  const double air = measureFluid(flow, /*isLiquid=*/false, measures);
  const double size = interfaceSizeOf(flow, level);
  measures.push_back(D == 2 ? Measure{"interface_length", size, Unit::length}
                            : Measure{"interface_area", size, Unit::area});
  // The least interface that could hold the lesser fluid.
  const double least = D == 2 ? 2 * std::sqrt(std::numbers::pi * std::min(liquid, air))
                              : std::cbrt(36 * std::numbers::pi * std::pow(std::min(liquid, air), 2));
  measures.push_back({D == 2 ? "circularity" : "sphericity", size > 0 ? least / size : 0});
  for (int solid = 0; flow.tension > 0 && solid < flow.solids.firstTap(); ++solid) {
    const Screw<D> pull = flow.mac.density * tensionForceOn(flow, solid, {});
    for (int axis = 0; axis < D; ++axis)
      measures.push_back(
          {flow.solids.bodies()[solid].item->name + "_tension_force_" + "xyz"[axis], pull[axis], Unit::force});
  }
  return measures;
}

template <int D>
Names noticesOf(VolumeOfFluid<D>& flow) {
  Names notices = noticesOf(static_cast<Staggered<D>&>(flow)) + Names{flatContact(flow)};
  if (flow.tension < 0.999F * flow.mac.tension / flow.mac.density)
    notices.push_back(
        std::format("Surface tension acts as {:.3g}, since more would split a step into over 1000 parts. Lower dt.",
                    flow.tension * flow.mac.density));
  if (flow.hasAir() && std::max(flow.airDensity(), 1 / flow.airDensity()) > 2e4F)
    notices.emplace_back(
        "The two densities differ by over 20,000 times, which leaves the lighter fluid's pressure few digits. "
        "Bring them nearer, or set air_density to 0.");
  const auto isThickened = [&](const Solid<D>& tap) {
    const Shape given = tap.item->shape.atTime(flow.time);
    return !hasSameOutline(given, thickened(given, kThinnestSolid * flow.fluid.domain.dx, {}));
  };
  if (std::ranges::any_of(flow.solids.taps(), isThickened))
    notices.push_back(
        std::format("A tap is thinner than the grid can hold, so it is made {} cells thick, and may give more for it. "
                    "Raise the resolution.",
                    kThinnestSolid));
  if (std::abs(amountIn(flow) - flow.amount) > 0.01 * flow.amount + 10)
    notices.push_back(
        std::format("The liquid's {} is over 1% from what it should be. Raise the resolution, or lower the tolerance.",
                    kSizeName<D>));
  return notices;
}

EDDY_IN_2D_AND_3D(energyOf);
EDDY_OVERLOAD_IN_2D_AND_3D(Measures, measuresOf, VolumeOfFluid);
EDDY_OVERLOAD_IN_2D_AND_3D(Names, noticesOf, VolumeOfFluid);

}  // namespace eddy
