// Slab operations: each reads textures and writes every texel of another, which then takes the old one's place.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>

#include "core/domain.hpp"
#include "gl/program.hpp"

namespace eddy::gpu {

// What a grid holds, which decides its boundary conditions. A plain one is mirrored at every side but a periodic one.
enum class Quantity : std::uint8_t { plain, velocity, dye, pressure };

// A grid as two textures, one to read and one to write.
class Slab {
 public:
  static constexpr int kHalo = 2;

  // `detail` of its cells span a cell of velocity.
  Slab(int nx, int ny, int channels, Quantity quantity, int detail = 1);

  [[nodiscard]] const gl::Texture& texture() const { return *textures_[0]; }
  [[nodiscard]] int nx() const { return texture().width() - 2 * kHalo; }
  [[nodiscard]] int ny() const { return texture().height() - 2 * kHalo; }
  [[nodiscard]] int detail() const { return detail_; }
  [[nodiscard]] Quantity quantity() const { return quantity_; }

  // Exchanges values with a slab of the same shape, without copying.
  void swapValues(Slab& other) { textures_[0].swap(other.textures_[0]); }

 private:
  friend class Slabs;

  std::array<std::unique_ptr<gl::Target>, 2> textures_;
  Quantity quantity_;
  int detail_;
};

// Runs slab operations within one domain.
class Slabs {
 public:
  explicit Slabs(const Domain& domain);

  // The program must be in use, with its own uniforms set.
  void run(gl::Program& program, Slab& target);
  [[nodiscard]] std::int64_t texelsWritten() const { return texelsWritten_; }

  // See slab.glsl.
  gl::Texture inflows;
  gl::Texture solids;
  bool hasSolids = false;

 private:
  Domain domain_;
  std::int64_t texelsWritten_ = 0;
};

// Adds up a texture on the GPU, by ever smaller textures down to one texel.
class Total {
 public:
  const gl::Target& of(gl::Program& sumProgram, const gl::Texture& source, int halo);

 private:
  std::deque<gl::Target> levels_;
};

}  // namespace eddy::gpu
