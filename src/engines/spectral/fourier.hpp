#pragma once

#include <memory>

#include "core/grid.hpp"
#include "core/thread_pool.hpp"

struct kiss_fft_state;

namespace eddy {

// The 2D discrete Fourier transform of a complex field, held as `u + i v`. KissFFT does four rows or four columns at
// once. Neither direction divides by the number of cells.
class FourierTransform {
 public:
  // Throws an InputError, which names nearby resolutions, for a size that would be far too slow.
  FourierTransform(ThreadPool& pool, int nx, int ny);

  // `to` may be `from`.
  void forward(const Velocity<2>& from, Velocity<2>& to) const { transform(forward_, from, to); }
  void inverse(const Velocity<2>& from, Velocity<2>& to) const { transform(inverse_, from, to); }

 private:
  using Plan = std::unique_ptr<kiss_fft_state, void (*)(void*)>;
  struct Plans {
    Plan rows;
    Plan columns;
  };

  static Plans plan(int nx, int ny, bool isInverse);
  void transform(const Plans& plans, const Velocity<2>& from, Velocity<2>& to) const;

  ThreadPool* pool_;
  Plans forward_;
  Plans inverse_;
};

}  // namespace eddy
