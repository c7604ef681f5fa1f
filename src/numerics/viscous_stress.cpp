#include "numerics/viscous_stress.hpp"

#include <algorithm>

#include "numerics/fields.hpp"

namespace eddy {

ViscousStress::ViscousStress(Workspace<2>& work, const ViscousProblem& problem)
    : pool_(work.pool), problem_(problem), atCentres_(work.lease()), atCorners_(work.lease()) {
  assembleDiffusion();
  weigh();
}

// A face at the surface is as heavy as the pressure takes it to be. A mixture sees to that itself.
void ViscousStress::assembleDiffusion() const {
  const Medium medium = problem_.medium;
  const auto linksOf = [&](int axis) { return DiffusionLinks(problem_.obstacles, faceOf(axis), {}, medium); };
  double spread = problem_.viscosity * problem_.dt;
  for (int axis = 0; axis < 2; ++axis)
    spread = std::min(spread, problem_.diffusions[axis]->largestSpread(linksOf(axis)));
  const bool hasGhosts = medium.level != nullptr && medium.mixture == nullptr;
  for (int axis = 0; axis < 2; ++axis)
    problem_.diffusions[axis]->assemble(linksOf(axis), spread,
                                        hasGhosts ? &problem_.projection.faceCoefficients()[axis] : nullptr);
}

void ViscousStress::weigh() {
  for (Grid<2>* weights : {&atCentres_, &atCorners_}) clear(pool_, *weights);
  const Medium medium = problem_.medium;
  if (medium.isUniform()) return;
  assign(pool_, atCentres_,
         [medium, hasSolids = problem_.obstacles.any(), open = problem_.obstacles.open.readers()](const Quad& q) {
           Int4 isWhole = medium.level != nullptr ? medium.level->reader()[q] < 0.0F : kAllLanes;
           if (hasSolids)
             isWhole &= sumOverAxes<2>([&](int axis) { return open[axis][q] + open[axis][q.next(axis)]; }) == 4.0F;
           return where(isWhole, medium.mixture != nullptr ? medium.mixture->viscosity().reader()[q] : splat(1));
         });
  // A corner counts if diffusion joins both pairs of faces around it.
  assign(pool_, atCorners_,
         [mixture = medium.mixture, u = matrixOf(kX).rows(), v = matrixOf(kY).rows()](const Quad& q) {
           return where((u.weight[kY][q] > 0.0F) & (v.weight[kX][q] > 0.0F),
                        mixture != nullptr ? mixture->viscosityAtCorners().reader()[q] : splat(1));
         });
  for (Grid<2>* weights : {&atCentres_, &atCorners_}) matrixOf(kX).wrap(*weights);
}

void ViscousStress::findForce(const Velocity<2>& velocity, int axis, Grid<2>& force) const {
  problem_.diffusions[axis]->findResidual(velocity[axis], velocity[axis], force);
  forEachQuad(pool_, matrixOf(axis),
              [=, t = transposed(), u = velocity.readers(), r = force.writer()](const Quad& q, const auto& a) {
                r.set(q, where(a.inverse(q) > 0.0F, r[q] - t.apply(u, axis, q)));
              });
}

void ViscousStress::diffuse(Velocity<2>& velocity) const {
  for (int axis = 0; axis < 2; ++axis) findForce(velocity, axis, problem_.diffusions[axis]->solver().rightHandSide());
  for (int axis = 0; axis < 2; ++axis) problem_.diffusions[axis]->solve(velocity[axis], velocity[axis]);
}

}  // namespace eddy
