#include "numerics/confinement.hpp"

#include "core/parallel.hpp"
#include "numerics/fields.hpp"
#include "numerics/halo.hpp"

namespace eddy {

Confinement::Confinement(ThreadPool& pool, const Domain& domain)
    : pool_(&pool), domain_(domain), vorticity_(domain), forceX_(domain), forceY_(domain) {}

void Confinement::apply(Velocity<2>& velocity, float strength, float dt) {
  const EdgeRules edges = neutralEdges(domain_);
  computeVorticity(*pool_, velocity, domain_.dx, vorticity_);
  fillHalo(vorticity_, edges);

  const GridReader w = vorticity_.reader();
  const GridWriter forceX = forceX_.writer();
  const GridWriter forceY = forceY_.writer();
  forEachQuad(*pool_, vorticity_, [=](const Quad& q) {
    const Vec4x2 gradient{abs(w[q.right()]) - abs(w[q.left()]), abs(w[q.up()]) - abs(w[q.down()])};
    // Where |w| is flat its gradient is rounding noise, and the force fades out instead of following that.
    const Float4 spin = w[q] / (sqrt(lengthSquared(gradient)) + 1e-3F * abs(w[q]) + 1e-18F);
    forceX.set(q, gradient.y * spin);
    forceY.set(q, -gradient.x * spin);
  });
  fillHalo(forceX_, edges);
  fillHalo(forceY_, edges);
  addScaled(*pool_, velocity[kX], strength * domain_.dx * dt, forceX_);
  addScaled(*pool_, velocity[kY], strength * domain_.dx * dt, forceY_);
}

}  // namespace eddy
