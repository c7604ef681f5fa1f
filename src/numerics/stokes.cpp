// In cells, and divided by the strength S = viscosity dt / dx^2, the equations for a correction are symmetric:
//
//   (A + T) u + G q = momentum's residual      A: implicit diffusion of u and of v
//   G^T u     - C q = the outflow of a cell    T: the rest of the stress; G: the gradient; q = p dx / viscosity
//
// C is what flows out through an open side. MINRES solves them, preconditioned by a V-cycle for each component and by
// Cahouet and Chabard's (1988) mixture of an inviscid and a creeping pressure. Free bodies are eliminated, which takes
// [B J] W [B J]^T from the matrix; see body_coupling.hpp.
#include "numerics/stokes.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/fields.hpp"
#include "numerics/minres.hpp"

namespace eddy {
namespace {

// The largest S at which the first guess takes the push of the last pressure.
constexpr float kStrongestGuess = 4;

// The components of u and then q, which are zero wherever they have no equation.
template <int D>
struct Unknowns {
  static constexpr int kPressure = D;

  explicit Unknowns(Workspace<D>& work) : faces(work.leaseVectors(/*isStaggered=*/true)), cells(work.lease()) {
    for (int block = 0; block <= kPressure; ++block) clear(work.pool, (*this)[block]);
  }
  Grid<D>& operator[](int block) { return block == kPressure ? cells : faces[block]; }
  void swap(Unknowns& other) noexcept {
    faces.swap(other.faces);
    cells.swap(other.cells);
  }

  Lease<VectorField<D>, D> faces;
  Lease<Grid<D>, D> cells;
};

template <int D>
struct OpenFaces {
  bool hasSolids;
  Vector<GridReader, D> fraction;

  Float4 operator()(int axis, const Quad& q) const { return hasSolids ? fraction[axis][q] : splat(1); }
};

template <int D>
class Stokes {
 public:
  Stokes(Workspace<D>& work, const StokesProblem<D>& problem)
      : work_(work),
        problem_(problem),
        blocks_(problem.hasPressure ? D + 1 : D),
        open_{problem.obstacles.any(), problem.obstacles.open.readers()},
        stress_(work, problem),
        outflow_(work.lease()),
        creeping_(work.lease()),
        pressure_(work.lease()),
        v_(work),
        oldV_(work),
        z_(work),
        w_(work),
        oldW_(work) {
    weighPressure();
    clear(work.pool, pressure_);
  }

  int solve(Velocity<D>& velocity) {
    const double size = normOf(velocity);
    findResidual(velocity);
    Minres minres(precondition());
    // A free blob's spin is held by its inertia alone, so an error in it leaves a far smaller residual than others do.
    const double softness = std::min(std::sqrt(mass() * static_cast<double>(work_.domain.cells())) / 10, 1.0);
    const double target =
        std::max(std::min(1e-3 * minres.residual(), 1e-4 * softness * size), 2e-7 * std::max(minres.residual(), size));
    advance({}, minres.norm(), velocity);
    int iterations = 0;
    for (; minres.residual() > target && iterations < kMostStokesIterations; ++iterations) {
      const double delta = nextLanczosVector(minres);
      const double norm = precondition();
      advance(minres.rotate(delta, norm), norm, velocity);
    }
    moveBodies(velocity);
    pushOpenFaces(velocity, pressure_, 1);
    addScaled(work_.pool, problem_.projection.pressure(), density() * work_.domain.dx / (problem_.dt * mass()),
              pressure_);
    return iterations;
  }

 private:
  static constexpr int kPressure = Unknowns<D>::kPressure;

  [[nodiscard]] PoissonSolver<D>& solverOf(int block) const {
    return block == kPressure ? problem_.projection.solver() : problem_.diffusions[block]->solver();
  }
  [[nodiscard]] const PoissonOperator<D>& matrixOf(int block) const { return solverOf(block).matrix(); }
  // 1 / S.
  [[nodiscard]] float mass() const { return matrixOf(kX).mass; }
  [[nodiscard]] float density() const { return problem_.projection.density(); }
  // From the terms of these equations to a body's impulse.
  [[nodiscard]] double toImpulse() const { return std::pow(work_.domain.dx, D) / mass(); }
  // Of the fluid on a face of an open side.
  [[nodiscard]] float lightness(Side side, Index<D> face) const {
    return problem_.medium.mixture != nullptr ? problem_.medium.mixture->lightness[axisOf(side)][face] : 1;
  }

  // Calls visit(cell, side, face) for each cell beside an open side.
  template <class Visit>
  void forEachOpenFace(const Visit& visit) const {
    for (const Side side : kSides<D>) {
      forEachOnSide(pressure_.cells(), side, [&](Index<D> cell) {
        if (work_.domain.kindAt(side, cell) == SideKind::open && matrixOf(kPressure).isActive(cell) &&
            problem_.obstacles.opening(cell, side) > 0)
          visit(cell, side, faceOn(cell, side));
      });
    }
  }

  // In creeping flow, the pressure that an outflow calls for is that outflow over how far the cell's faces yield.
  void weighPressure() {
    clear(work_.pool, outflow_);
    forEachOpenFace([&](Index<D> cell, Side side, Index<D> face) {
      outflow_[cell] += 2 * lightness(side, face) * problem_.obstacles.opening(cell, side) / mass();
    });
    const float stiffness = problem_.medium.isUniform() ? 1 : 2;
    assign(work_.pool, creeping_,
           [open = open_, c = outflow_.reader(), rows = perAxis<D>([this](int axis) { return matrixOf(axis).rows(); }),
            perFace = (2 * D + mass()) / (2 * D * stiffness)](const Quad& q) {
             const auto yields = [&](int axis, const Quad& face) {
               return open(axis, face) * open(axis, face) * rows[axis].inverse(face);
             };
             const Float4 compliance =
                 perFace * sumOverAxes<D>([&](int axis) { return yields(axis, q) + yields(axis, q.next(axis)); }) +
                 c[q];
             return where(compliance > 0.0F, 1.0F / compliance);
           });
  }

  // From the inertia alone, in the units of the residual.
  [[nodiscard]] double normOf(const Velocity<D>& velocity) const {
    return std::sqrt(mass() * sumOverAxes<D>([&](int axis) {
                       return sumOverQuads(work_.pool, matrixOf(axis),
                                           [u = velocity[axis].reader()](const Quad& q, const auto& a) {
                                             return where(a.inverse(q) > 0.0F, u[q] * u[q]);
                                           });
                     }));
  }

  // The first guess is the last pressure, and the velocity that it leaves with no viscosity. Where viscosity takes up
  // most of that push, it would swamp the velocity's digits, and stays in the residual instead.
  void findResidual(Velocity<D>& velocity) {
    Grid<D>& pressure = problem_.projection.pressure();
    const float applied = problem_.hasPressure && kStrongestGuess * mass() > 1 ? 1 : 0;
    const float left = problem_.hasPressure ? (1 - applied) * problem_.dt * mass() / work_.domain.dx / density() : 0;
    problem_.projection.applyLastPressure(velocity, applied * problem_.dt);
    pushOpenFaces(velocity, pressure, left);
    for (int axis = 0; axis < D; ++axis) fillHalo(work_.pool, velocity[axis], problem_.diffusions[axis]->edges());
    for (int axis = 0; axis < D; ++axis) {
      stress_.findForce(velocity, axis, v_[axis]);
      forEachQuad(work_.pool, matrixOf(axis),
                  [=, open = open_, p = pressure.reader(), r = v_[axis].writer()](const Quad& q, const auto& a) {
                    r.set(q, where(a.inverse(q) > 0.0F, r[q] - left * open(axis, q) * (p[q] - p[q.previous(axis)])));
                  });
    }
    if (problem_.bodies != nullptr) releaseBodies(velocity, left);
    if (problem_.hasPressure) problem_.projection.computeOutflow(velocity, 1, v_[kPressure]);
  }

  // They take what the first guess gives them. What the solve then adds to its friction is found from the difference.
  void releaseBodies(const Velocity<D>& velocity, float pressureLeft) {
    BodyCoupling<D>& bodies = *problem_.bodies;
    bodies.push(kPressure, problem_.projection.pressure().reader(), pressureLeft * toImpulse());
    bodies.drag(velocity, toImpulse());
    bodies.release();
    for (int axis = 0; axis < D; ++axis) {
      bodies.spread(axis, 1, v_[axis].writer(), matrixOf(axis).rows().inverseCentre);
      bodies.push(axis, velocity[axis].reader(), -toImpulse());
    }
  }

  void moveBodies(const Velocity<D>& velocity) {
    if (problem_.bodies == nullptr) return;
    solverOf(kPressure).removeSealedMeans(pressure_);
    for (int block = 0; block < blocks_; ++block)
      problem_.bodies->push(block, (block == kPressure ? pressure_ : velocity[block]).reader(), toImpulse());
    problem_.bodies->release();
  }

  // M v for one block, once `precondition` has run.
  [[nodiscard]] auto preconditioned(int block) {
    return [isPressure = block == kPressure, factor = mass(), cycled = solverOf(block).solution().reader(),
            creeping = creeping_.reader(), v = v_[block].reader()](const Quad& q) {
      return isPressure ? factor * cycled[q] + creeping[q] * v[q] : cycled[q];
    };
  }

  // Returns the square root of v . M v.
  double precondition() {
    solverOf(kPressure).removeSealedMeans(v_[kPressure]);
    double sum = 0;
    for (int block = 0; block < blocks_; ++block) {
      solverOf(block).approximate(v_[block]);
      sum += sumOverQuads(
          work_.pool, matrixOf(block),
          [z = preconditioned(block), v = v_[block].reader()](const Quad& q, const auto&) { return v[q] * z(q); });
    }
    return std::sqrt(std::max(sum, 0.0));
  }

  // Returns z . A z.
  double nextLanczosVector(const Minres& minres) {
    const auto u = z_.faces.readers();
    const GridReader p = z_.cells.reader();
    double delta = 0;
    const auto applyTo = [&, ratio = static_cast<float>(minres.normRatio())](int block, const auto& row) {
      delta += sumOverQuads(work_.pool, matrixOf(block),
                            [=, z = z_[block].reader(), out = oldV_[block].writer()](const Quad& q, const auto& a) {
                              out.set(q, where(a.inverse(q) > 0.0F, row(q, a) - ratio * out[q]));
                              return z[q] * out[q];
                            });
    };
    for (int axis = 0; axis < D; ++axis) {
      applyTo(axis, [=, t = stress_.transposed(), open = open_](const Quad& q, const auto& a) {
        return a.apply(u[axis], q) + t.apply(u, axis, q) + open(axis, q) * (p[q] - p[q.previous(axis)]);
      });
    }
    if (problem_.hasPressure) {
      applyTo(kPressure, [=, open = open_, c = outflow_.reader()](const Quad& q, const auto&) {
        const auto flux = [&](int axis, const Quad& face) { return open(axis, face) * u[axis][face]; };
        return sumOverAxes<D>([&](int axis) { return flux(axis, q) - flux(axis, q.next(axis)); }) - c[q] * p[q];
      });
    }
    if (BodyCoupling<D>* bodies = problem_.bodies) {
      delta -= toImpulse() * bodies->respond(u, p, matrixOf(kPressure).rows().inverseCentre);
      for (int block = 0; block < blocks_; ++block)
        bodies->spread(block, -toImpulse(), oldV_[block].writer(), matrixOf(block).rows().inverseCentre);
    }
    v_.swap(oldV_);
    for (int block = 0; block < blocks_; ++block) {
      forEachQuad(work_.pool, matrixOf(block),
                  [factor = static_cast<float>(delta / minres.norm()), v = v_[block].writer(),
                   last = oldV_[block].reader()](const Quad& q, const auto&) { v.add(q, -factor * last[q]); });
    }
    return delta;
  }

  // Moves the answer on, and then scales the next z to unit norm.
  void advance(Minres::Update update, double norm, Velocity<D>& velocity) {
    for (int block = 0; block < blocks_; ++block) {
      Grid<D>& answer = block == kPressure ? pressure_ : velocity[block];
      forEachQuad(work_.pool, matrixOf(block),
                  [=, next = preconditioned(block), factor = norm > 1e-30 ? static_cast<float>(1 / norm) : 0,
                   x = answer.writer(), z = z_[block].writer(), w = w_[block].reader(),
                   newW = oldW_[block].writer()](const Quad& q, const auto& a) {
                    newW.set(q, flushTiny(update.ofZ * z[q] - update.ofLast * w[q] - update.ofOlder * newW[q]));
                    // A field of faces is one sample longer than the solver's grid, and that sample must keep its
                    // value.
                    store(x.origin + q.index, x[q] + update.step * newW[q]);
                    z.set(q, where(a.inverse(q) > 0.0F, flushTiny(factor * next(q))));
                  });
      if (block == kPressure && problem_.bodies != nullptr) solverOf(block).removeSealedMeans(z_[block]);
      fillHalo(work_.pool, z_[block], neutralEdges(work_.domain), 1);
    }
    w_.swap(oldW_);
  }

  // With factor times these values as q, which falls to zero over the half cell to an open side.
  void pushOpenFaces(Velocity<D>& velocity, const Grid<D>& values, float factor) const {
    forEachOpenFace([&](Index<D> cell, Side side, Index<D> face) {
      velocity[axisOf(side)][face] += (isLow(side) ? -2 : 2) * lightness(side, face) * factor * values[cell] / mass();
    });
  }

  Workspace<D>& work_;
  const StokesProblem<D>& problem_;
  int blocks_;
  OpenFaces<D> open_;
  ViscousStress<D> stress_;
  // C, and the preconditioner's part for creeping flow.
  Lease<Grid<D>, D> outflow_;
  Lease<Grid<D>, D> creeping_;
  // The correction to q.
  Lease<Grid<D>, D> pressure_;
  Unknowns<D> v_;
  Unknowns<D> oldV_;
  Unknowns<D> z_;
  Unknowns<D> w_;
  Unknowns<D> oldW_;
};

}  // namespace

template <int D>
int solveStokes(Workspace<D>& work, const StokesProblem<D>& problem, Velocity<D>& velocity) {
  return Stokes<D>(work, problem).solve(velocity);
}

EDDY_IN_2D_AND_3D(solveStokes);

}  // namespace eddy
