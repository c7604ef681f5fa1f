// Parts of a step by themselves, for the benchmarks to time.
#include <emscripten/bind.h>
#include <malloc.h>

#include <numbers>

#include "core/random.hpp"
#include "engines/spectral/fourier.hpp"
#include "numerics/advection.hpp"
#include "numerics/fields.hpp"
#include "numerics/projection.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "session/session.hpp"

namespace eddy {
namespace {

Grid<2> noise(int size, Site site = Site::centre) {
  Grid<2> grid({size, size}, site);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < size; ++i) grid(i, j) = 2 * Random(1).uniform(j * size + i) - 1;
  }
  return grid;
}

// One vortex, at up to three cells a step.
Velocity<2> vortex(int size) {
  Velocity<2> flow(Domain{size, size});
  const float wave = std::numbers::pi_v<float> / static_cast<float>(size);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i <= size; ++i) {
      flow[kX](i, j) = 3 * std::sin(wave * static_cast<float>(i)) * std::cos(wave * (static_cast<float>(j) + 0.5F));
      flow[kY](j, i) = -flow[kX](i, j);
    }
  }
  return flow;
}

class Kernels {
 public:
  explicit Kernels(int size)
      : obstacles_({size, size, 1, 1, {SideKind::freeSlip, SideKind::freeSlip, SideKind::freeSlip, SideKind::open}}),
        input_(obstacles_.domain, /*isStaggered=*/false),
        flow_(vortex(size)),
        solver_(pool_, obstacles_.domain),
        fourier_(pool_, Domain{size, size}),
        work_(pool_, obstacles_.domain) {
    input_.fill(noise(size));
    output_ = input_;
    setUp();
    trace();
  }

  // Three walls and an open top, from zero, with the operator and its coarse levels made anew.
  emscripten::val poisson(double tolerance) {
    setUp();
    Grid<2>& residual = solver_.rightHandSide() = input_[kX];
    const double start = sumOfSquares(pool_, residual);
    solver_.start(SolverMethod::multigrid);
    while (sumOfSquares(pool_, residual) > tolerance * tolerance * start) solver_.iterate();
    emscripten::val report = emscripten::val::object();
    report.set("iterations", solver_.report().iterations);
    report.set("residual", std::sqrt(sumOfSquares(pool_, residual) / start));
    return report;
  }

  void fourier() {
    fourier_.forward(input_, output_);
    fourier_.inverse(output_, output_);
  }

  void relax() { solver_.matrix().relax(pool_, input_[kX], input_[kY], output_[kX], 1, 1); }
  void trace() {
    advector_ = nullptr;
    advector_ = std::make_unique<Advector<2>>(work_, obstacles_, flow_, Site::centre, 1, AdvectionMethod());
  }
  void carry() { advector_->carry(output_[kY]); }

  // The machine's limits: 12 bytes a cell with next to no arithmetic, and 96 operations a cell with no memory.
  void stream() { addScaled(pool_, output_[kX], 1e-9F, input_[kX]); }
  float multiplyAndAdd(float factor) {
    std::array<Float4, 12> chains{};
    for (std::size_t k = 0; k < chains.size(); ++k) chains[k] = load(input_[kX].row(0) + k);
    for (int cell = input_[kX].nx() * input_[kX].ny(); cell > 0; --cell) {
#pragma clang loop unroll(full)
      for (Float4& chain : chains) chain = chain * factor + factor;
    }
    return sumOfLanes(std::accumulate(chains.begin(), chains.end(), Float4{}));
  }

 private:
  void setUp() {
    solver_.assemble([&](PoissonOperator<2>& a) { assemblePressure(pool_, a, obstacles_); });
  }

  ThreadPool pool_{1};
  Obstacles<2> obstacles_;
  Velocity<2> input_;
  Velocity<2> output_;
  Velocity<2> flow_;
  PoissonSolver<2> solver_;
  FourierTransform<2> fourier_;
  Workspace<2> work_;
  std::unique_ptr<Advector<2>> advector_;
};

// What a run holds on the heap after a few steps.
double heapBytesOf(const std::string& source) {
  ThreadPool pool(1);
  const ScenePtr scene = openScene(source, engineSchemas(), {});
  const auto before = mallinfo().uordblks;
  Session session(pool);
  session.load(scene);
  for (int step = 0; step < 3; ++step) session.step();
  return static_cast<double>(mallinfo().uordblks - before);
}

EMSCRIPTEN_BINDINGS(kernels) {
  emscripten::function("heapBytesOf", heapBytesOf);
  emscripten::class_<Kernels>("Kernels")
      .constructor<int>()
      .function("poisson", &Kernels::poisson)
      .function("fourier", &Kernels::fourier)
      .function("relax", &Kernels::relax)
      .function("trace", &Kernels::trace)
      .function("carry", &Kernels::carry)
      .function("stream", &Kernels::stream)
      .function("multiplyAndAdd", &Kernels::multiplyAndAdd);
}

}  // namespace
}  // namespace eddy
