#include "engines/picture.hpp"

#include <algorithm>

namespace eddy {

void Voxels::findOccupied() {
  Index<3> low = size;
  Index<3> high;
  const auto isOccupied = [](std::uint32_t cell) { return cell >> 24U != 0; };
  for (int row = 0; row < size.y * size.z; ++row) {
    const std::uint32_t* line = &cells[row * size.x];
    std::uint32_t joined = 0;
    for (int i = 0; i < size.x; ++i) joined |= line[i];
    if (!isOccupied(joined)) continue;
    low = {low.x, std::min(low.y, row % size.y), std::min(low.z, row / size.y)};
    high = {high.x, std::max(high.y, row % size.y + 1), row / size.y + 1};
    low.x = static_cast<int>(std::find_if(line, line + low.x, isOccupied) - line);
    for (int i = high.x; i < size.x; ++i) high.x = isOccupied(line[i]) ? i + 1 : high.x;
  }
  occupied = {cornerOf(low), cornerOf(high)};
}

}  // namespace eddy
