#include "render/pane_layout.hpp"

#include <algorithm>
#include <ranges>

namespace eddy {

std::vector<Viewport> layOutPanes(const Frame& frame, const Rect& room, const Rect& stage, float heading) {
  constexpr float kGap = 10;
  ViewSettings view = frame.scene->read(viewTable());
  Domain domain = frame.panes.front().picture.domain;
  const bool hasCamera = isInPerspective(*frame.scene);
  if (hasCamera) {
    const Domain& box = frame.scene->domain;
    domain = {static_cast<int>(std::hypot(box.nx, box.nz)), box.ny * 4 / 3};
    view.magnification = 1;
    view.fit = Fit::cover;
  }
  const auto count = static_cast<int>(frame.panes.size());
  if (count == 1) return {Viewport(domain, view.fit == Fit::contain ? room : stage, stage, view)};

  const auto rowsFor = [&](int columns) { return (count + columns - 1) / columns; };
  const auto scaleFor = [&](int columns) {
    return std::min(((room.width + kGap) / static_cast<float>(columns) - kGap) / domain.width(),
                    (room.height / static_cast<float>(rowsFor(columns)) - heading) / domain.height());
  };
  const int columns = std::ranges::max(std::views::iota(1, count + 1), {}, scaleFor);
  const Vec2 share{(room.width + kGap) / static_cast<float>(columns) - kGap,
                   std::max(room.height / static_cast<float>(rowsFor(columns)) - heading, 1.0F)};
  const Vec2 size =
      hasCamera ? share : std::max(scaleFor(columns), 1 / domain.height()) * Vec2{domain.width(), domain.height()};
  const Vec2 pitch = size + Vec2{kGap, heading};
  std::vector<Viewport> viewports;
  for (int k = 0; k < count; ++k) {
    const int row = k / columns;
    const auto inRow = static_cast<float>(std::min(columns, count - row * columns));
    const Rect place{
        room.centre().x + (static_cast<float>(k % columns) - inRow / 2) * pitch.x + kGap / 2,
        room.centre().y + (static_cast<float>(row) - static_cast<float>(rowsFor(columns)) / 2) * pitch.y + heading,
        size.x, size.y};
    view.fit = frame.panes[k].isInBox() ? Fit::cover : Fit::contain;
    viewports.emplace_back(frame.panes[k].picture.domain, place, place, view);
  }
  return viewports;
}

}  // namespace eddy
