#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/grid.hpp"
#include "core/thread_pool.hpp"

struct kiss_fft_state;

namespace eddy {

// The discrete Fourier transform of a complex field. KissFFT does four lines at once. Neither direction divides by the
// number of cells.
template <int D>
class FourierTransform {
 public:
  // Throws an InputError, which names nearby resolutions, for a size that would be far too slow.
  FourierTransform(ThreadPool& pool, const Domain& domain);

  // Each takes a real and an imaginary part. `to` may be `from`.
  void forward(std::span<const Grid<D>, 2> from, std::span<Grid<D>, 2> to) const { transform(forward_, from, to); }
  void inverse(std::span<const Grid<D>, 2> from, std::span<Grid<D>, 2> to) const { transform(inverse_, from, to); }

 private:
  // One for each axis.
  using Plans = std::vector<std::unique_ptr<kiss_fft_state, void (*)(void*)>>;

  static Plans plan(const Domain& domain, bool isInverse);
  void transform(const Plans& plans, std::span<const Grid<D>, 2> from, std::span<Grid<D>, 2> to) const;

  ThreadPool* pool_;
  Plans forward_;
  Plans inverse_;
};

}  // namespace eddy
