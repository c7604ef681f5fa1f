#pragma once

#include <memory>

#include "engines/picture.hpp"
#include "engines/slice.hpp"
#include "engines/solids.hpp"

namespace eddy {

// Draws a flow's solids, and keeps each picture for as long as they keep still. Each is null if there are none.
class SolidPictures {
 public:
  // See `Picture::solids`.
  std::shared_ptr<const Image> flat(ThreadPool& pool, const Solids<2>& solids, std::span<const PaintedRun> painted);
  static std::shared_ptr<const Image> onSlice(const Solids<3>& solids, const Slice<3>& slice);
  // See `Volume::solids`.
  std::shared_ptr<const Voxels> inSpace(ThreadPool& pool, const Solids<3>& solids);

 private:
  int version_ = -1;
  std::shared_ptr<const Image> image_;
  std::shared_ptr<const Voxels> voxels_;
};

}  // namespace eddy
