#pragma once

#include "gpu/slab.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy::gpu {

// One pass of slab_poisson.glsl's relaxation. The program must be in use, with its operator's uniforms set.
inline void relax(Slabs& slabs, gl::Program& program, const Slab& b, const Slab& from, Slab& to, Vec2 parityWeights,
                  bool fromZero = false) {
  slabs.run(program.set("unknown", from.texture())
                .set("rightHandSide", b.texture())
                .set("parityWeights", parityWeights)
                .set("startsFromZero", fromZero),
            to);
}

// Calls pass(parity weights, whether it is the first) for each pass of Gauss-Seidel or Jacobi.
template <class Pass>
void forEachRelaxation(SolverMethod method, int iterations, const Pass& pass) {
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const bool isJacobi = method == SolverMethod::jacobi;
    pass(isJacobi ? Vec2{kJacobiWeight, kJacobiWeight} : Vec2{1, 0}, iteration == 0);
    if (!isJacobi) pass(Vec2{0, 1}, false);
  }
}

}  // namespace eddy::gpu
