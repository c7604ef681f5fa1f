#include "gpu/slab.hpp"

#include "gpu/device.hpp"

namespace eddy::gpu {

Slab::Slab(int nx, int ny, int channels, Quantity quantity, int detail) : quantity_(quantity), detail_(detail) {
  for (auto& texture : textures_) {
    // A float texture set to a filter that the GPU lacks would read as black, even through texelFetch.
    texture = std::make_unique<gl::Target>(canFilterFloats() ? GL_LINEAR : GL_NEAREST);
    texture->assign(nx + 2 * kHalo, ny + 2 * kHalo, gl::floats(channels));
  }
}

Slabs::Slabs(const Domain& domain) : domain_(domain) {
  for (gl::Texture* texture : {&inflows, &solids}) texture->assign(1, 1, gl::floats(4));
}

void Slabs::run(gl::Program& program, Slab& target) {
  const auto kind = [&](Side side) { return static_cast<float>(domain_.sides[side][0]); };
  target.textures_[1]->bind();
  program.set("size", Vec2{static_cast<float>(target.nx()), static_cast<float>(target.ny())})
      .set("detail", target.detail())
      .set("quantity", static_cast<int>(target.quantity()))
      .set("sides", Float4{kind(kLeft), kind(kRight), kind(kBottom), kind(kTop)})
      .set("inflows", inflows)
      .set("solids", solids)
      .set("hasSolids", hasSolids)
      .drawQuads();
  target.textures_[0].swap(target.textures_[1]);
  texelsWritten_ += std::int64_t{target.texture().width()} * target.texture().height();
}

const gl::Target& Total::of(gl::Program& sumProgram, const gl::Texture& source, int halo) {
  constexpr int kBlock = 8;
  const gl::Texture* from = &source;
  for (std::size_t level = 0;; ++level, halo = 0) {
    gl::Target& to = level < levels_.size() ? levels_[level] : levels_.emplace_back();
    const auto blocks = [&](int texels) { return (texels - 2 * halo + kBlock - 1) / kBlock; };
    to.assign(blocks(from->width()), blocks(from->height()), gl::floats(4));
    to.bind();
    sumProgram.use().set("source", *from).set("halo", halo).set("block", kBlock).drawQuads();
    if (to.width() == 1 && to.height() == 1) return to;
    from = &to;
  }
}

}  // namespace eddy::gpu
