#include "engines/spectral/fourier.hpp"

#include <kiss_fft.h>

#include <array>
#include <format>

#include "core/errors.hpp"
#include "core/parallel.hpp"

namespace eddy {
namespace {

// A prime factor p costs p operations a sample.
constexpr int kLargestFactor = 257;
// Two lines of this length fit on a thread's stack.
constexpr int kLongestLine = 8192;

int largestPrimeFactor(int number) {
  int factor = 2;
  while (factor * factor <= number) number % factor == 0 ? number /= factor : ++factor;
  return number;
}

void checkSize(int nx, int ny) {
  if (nx > kLongestLine)
    throw InputError(std::format("The grid is {} cells wide, but the FFT's limit is {}.", nx, kLongestLine));
  const auto suits = [&](int rows, int largest) {
    const auto columns = static_cast<int>(std::lround(static_cast<double>(nx) * rows / ny));
    return largestPrimeFactor(rows) <= largest && largestPrimeFactor(columns) <= largest;
  };
  if (suits(ny, kLargestFactor)) return;
  int below = ny;
  int above = ny;
  while (below > 4 && !suits(below, 31)) --below;
  while (above < 2 * ny && !suits(above, 31)) ++above;
  throw InputError(
      std::format("resolution is {}, but the FFT cannot take a grid of {} by {}, since a side has a prime "
                  "factor above {}. Try {} or {}.",
                  ny, nx, ny, kLargestFactor, below, above));
}

using Block = std::array<Float4, kLanes>;

Block transposed(const Block& rows) {
  const Block mixed{evens(rows[0], rows[1]), odds(rows[0], rows[1]), evens(rows[2], rows[3]), odds(rows[2], rows[3])};
  return {evens(mixed[0], mixed[2]), evens(mixed[1], mixed[3]), odds(mixed[0], mixed[2]), odds(mixed[1], mixed[3])};
}

// Calls body(line, transformed) with room for two lines. On the stack they stay in the cache, whichever thread runs.
template <class Body>
[[gnu::noinline]] void withLines(int length, const Body& body) {
  auto* line = static_cast<kiss_fft_cpx*>(__builtin_alloca(2 * sizeof(kiss_fft_cpx) * (length + kLanes)));
  body(line, line + length + kLanes);
}

// Rows past the top of the grid are its halo, so there is no harm in transforming them too.
void transformFourRows(kiss_fft_cfg plan, const Velocity<2>& from, Velocity<2>& to, int j) {
  const int nx = from[kX].nx();
  const int stride = from[kX].stride(kY);
  withLines(nx, [&](kiss_fft_cpx* line, kiss_fft_cpx* result) {
    for (const auto& [row, part] :
         {std::pair{from[kX].row(j), &kiss_fft_cpx::r}, std::pair{from[kY].row(j), &kiss_fft_cpx::i}}) {
      for (int i = 0; i < nx; i += kLanes) {
        const Block block =
            transposed({load(row + i), load(row + stride + i), load(row + 2 * stride + i), load(row + 3 * stride + i)});
        for (int k = 0; k < kLanes; ++k) line[i + k].*part = block[k];
      }
    }
    kiss_fft(plan, line, result);
    std::fill_n(result + nx, kLanes, kiss_fft_cpx{});
    for (const auto& [row, part] :
         {std::pair{to[kX].row(j), &kiss_fft_cpx::r}, std::pair{to[kY].row(j), &kiss_fft_cpx::i}}) {
      for (int i = 0; i < nx; i += kLanes) {
        const Block block =
            transposed({result[i].*part, result[i + 1].*part, result[i + 2].*part, result[i + 3].*part});
        for (int k = 0; k < kLanes; ++k) store(row + k * stride + i, block[k]);
      }
    }
  });
}

void transformFourColumns(kiss_fft_cfg plan, Velocity<2>& field, int i) {
  const int ny = field[kX].ny();
  const int stride = field[kX].stride(kY);
  float* real = &field[kX](i, 0);
  float* imaginary = &field[kY](i, 0);
  withLines(ny, [=](kiss_fft_cpx* line, kiss_fft_cpx* result) {
    for (int j = 0; j < ny; ++j) line[j] = {load(real + j * stride), load(imaginary + j * stride)};
    kiss_fft(plan, line, result);
    for (int j = 0; j < ny; ++j) {
      store(real + j * stride, result[j].r);
      store(imaginary + j * stride, result[j].i);
    }
  });
}

}  // namespace

FourierTransform::FourierTransform(ThreadPool& pool, int nx, int ny)
    : pool_(&pool), forward_(plan(nx, ny, false)), inverse_(plan(nx, ny, true)) {}

FourierTransform::Plans FourierTransform::plan(int nx, int ny, bool isInverse) {
  checkSize(nx, ny);
  const auto line = [&](int length) {
    Plan made(kiss_fft_alloc(length, isInverse ? 1 : 0, nullptr, nullptr), [](void* plan) { kiss_fft_free(plan); });
    if (!made) throw std::bad_alloc();
    return made;
  };
  return {line(nx), line(ny)};
}

void FourierTransform::transform(const Plans& plans, const Velocity<2>& from, Velocity<2>& to) const {
  const int nx = from[kX].nx();
  const int ny = from[kX].ny();
  // A sample of a transform is about four times the work of a stencil's.
  constexpr int kWeight = 4 * kLanes;
  parallelFor(*pool_, (ny + kLanes - 1) / kLanes, kWeight * nx,
              [&](int group) { transformFourRows(plans.rows.get(), from, to, kLanes * group); });
  parallelFor(*pool_, (nx + kLanes - 1) / kLanes, kWeight * ny,
              [&](int group) { transformFourColumns(plans.columns.get(), to, kLanes * group); });
}

}  // namespace eddy
