#include "ui/close_up.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

#include "settings/page.hpp"
#include "ui/widgets.hpp"

namespace eddy {

namespace {

// In pixels.
constexpr float kSmallestWithFaces = 40;
constexpr float kSmallestWithSpeeds = 88;

// These lie on the picture, which is dark in either theme.
constexpr ImU32 kInk = theme::rgb(0xFFFFFF);
constexpr ImU32 kShade = theme::rgb(0x05070C, 190);
constexpr ImU32 kAcrossInk = theme::rgb(0xFFB84D);
constexpr ImU32 kUpInk = theme::rgb(0x6FE3B4);
constexpr ImU32 kPickInk = theme::rgb(0xFF7AC8);

ImVec2 onPage(Vec2 point) { return {point.x, point.y}; }

void drawTag(const std::string& text, ImVec2 centre, ImU32 color) {
  const ImVec2 half{widgets::textWidth(text, theme::Font::small) / 2 + 3, 8};
  ImGui::GetWindowDrawList()->AddRectFilled(centre - half, centre + half, kShade, 4);
  widgets::drawText(text, centre, {0.5F, 0.5F}, theme::Font::small, color);
}

void drawArrow(ImVec2 from, ImVec2 to, ImU32 color) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  if (length < 1.5F) return;
  const ImVec2 along = (to - from) * (std::min(length, 8.0F) / length);
  const ImVec2 across{-0.55F * along.y, 0.55F * along.x};
  ImDrawList* canvas = ImGui::GetWindowDrawList();
  canvas->AddLine(from, to - along, kShade, 4.5F);
  canvas->AddLine(from, to - along, color, 2.2F);
  canvas->AddTriangleFilled(to, to - along + across, to - along - across, color);
}

// Two digits. What is rounding error beside the largest is zero.
std::string shortly(float value, float largest) {
  if (std::abs(value) <= 1e-4F * largest) return "0";
  if (std::abs(value) >= 0.001F)
    return std::abs(value) < 100 ? std::format("{:.2g}", value) : std::format("{:.0f}", value);
  const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value) / 0.95F)));
  return std::format("{:.0f}e{}", value / std::pow(10.0, exponent), exponent);
}

// Calls visit(lower left corner, its u, v and value, whether it is within the columns, and within the rows).
template <class Visit>
void forEachSeen(const Picture& picture, const Viewport& viewport, const Visit& visit) {
  const CloseUp& near = picture.closeUp;
  const float size = viewport.cellSize(picture.domain);
  const Rect& seen = viewport.visible;
  const Rect around{seen.x - size, seen.y - size, seen.width + 2 * size, seen.height + 2 * size};
  for (int row = 0; row < near.samples.height; ++row) {
    for (int column = 0; column < near.samples.width; ++column) {
      const Vec2 corner =
          viewport.fromCells({static_cast<float>(near.i + column), static_cast<float>(near.j + row)}, picture.domain);
      if (around.contains(corner))
        visit(onPage(corner), &near.samples.values[3 * (row * near.samples.width + column)],
              column + 1 < near.samples.width, row + 1 < near.samples.height);
    }
  }
}

}  // namespace

void drawNumbers(const Pane& pane, const Viewport& viewport) {
  const Picture& picture = pane.picture;
  const float size = viewport.cellSize(picture.domain);
  if (picture.closeUp.samples.width == 0 || size < kSmallestWithFaces) return;
  float fastest = 1e-20F;
  forEachSeen(picture, viewport, [&](ImVec2, const float* sample, bool, bool) {
    fastest = std::max({fastest, std::abs(sample[0]), std::abs(sample[1])});
  });

  forEachSeen(picture, viewport, [&](ImVec2 corner, const float*, bool hasColumn, bool hasRow) {
    if (hasColumn && hasRow)
      ImGui::GetWindowDrawList()->AddRect(corner - ImVec2(0, size), corner + ImVec2(size + 1, 1),
                                          theme::rgb(0xFFFFFF, 36));
  });
  const float reach = 0.3F * size / fastest;
  forEachSeen(picture, viewport, [&](ImVec2 corner, const float* sample, bool hasColumn, bool hasRow) {
    const bool isCell = hasColumn && hasRow;
    const ImVec2 centre = corner + ImVec2(size, -size) / 2;
    const bool onFaces = picture.closeUp.isStaggered;
    if (onFaces && hasRow) {
      const ImVec2 face{corner.x, centre.y};
      drawArrow(face, face + ImVec2(reach * sample[0], 0), kAcrossInk);
      if (size >= kSmallestWithSpeeds) drawTag(shortly(sample[0], fastest), face - ImVec2(0, 16), kAcrossInk);
    }
    if (onFaces && hasColumn) {
      const ImVec2 face{centre.x, corner.y};
      drawArrow(face, face - ImVec2(0, reach * sample[1]), kUpInk);
      if (size >= kSmallestWithSpeeds)
        drawTag(shortly(sample[1], fastest), face + ImVec2(0, sample[1] > 0 ? 11 : -11), kUpInk);
    }
    if (!isCell) return;
    if (!onFaces) drawArrow(centre, centre + ImVec2(sample[0], -sample[1]) * (1.4F * reach), kAcrossInk);
    drawTag(shortly(sample[2], pane.scale.high), centre + ImVec2(0, onFaces ? 0 : size / 2 - 11), kInk);
  });
}

// The heaviest weight sets the scale, which then keeps still. With no gravity, the largest force does.
void drawForces(const Pane& pane, const Viewport& viewport) {
  constexpr std::array kForces{std::pair{"Weight", kAcrossInk}, std::pair{"Pressure", kUpInk},
                               std::pair{"Friction", kPickInk}};
  const Domain& domain = pane.picture.domain;
  const std::vector<BodyMark>& bodies = pane.picture.bodies;
  if (bodies.empty() || !bodies.front().hasForces) return;
  float heaviest = 0;
  float largest = 1e-30F;
  for (const BodyMark& body : bodies) {
    heaviest = std::max(heaviest, length(body.forces.front()));
    for (const Vec2 force : body.forces) largest = std::max(largest, length(force));
  }
  const float cells = (bodies.size() > 12 ? 0.04F : 0.2F) * static_cast<float>(domain.ny) /
                      std::max(heaviest, heaviest > 0 ? largest / 2 : largest);
  const auto placeOf = [&](Vec2 point) { return onPage(viewport.fromCells(point, domain)); };
  for (const BodyMark& body : bodies) {
    for (Vec2 last = body.centre; const Vec2& point : body.trail) {
      ImGui::GetWindowDrawList()->AddLine(placeOf(std::exchange(last, point)), placeOf(point),
                                          theme::rgb(0xFFFFFF, 110), 1.5F);
    }
    for (std::size_t k = 0; k < kForces.size(); ++k)
      drawArrow(placeOf(body.centre), placeOf(body.centre + cells * body.forces[k]), kForces[k].second);
  }
  const Rect& seen = viewport.visible;
  for (float x = seen.x + seen.width / 2 - 66; const auto& [name, ink] : kForces)
    drawTag(name, {std::exchange(x, x + 66), seen.y + 16}, ink);
}

void drawPickedCell(const CellReport& cell, const Pane& pane, const Viewport& viewport) {
  const Domain& domain = pane.picture.domain;
  const float size = viewport.cellSize(domain);
  const auto centreOf = [&](int i, int j) {
    return onPage(viewport.fromCells({static_cast<float>(i) + 0.5F, static_cast<float>(j) + 0.5F}, domain));
  };
  ImDrawList* canvas = ImGui::GetWindowDrawList();
  const ImVec2 centre = centreOf(cell.i, cell.j);
  const ImVec2 half = ImVec2(1, 1) * std::max(size / 2, 4.0F);
  canvas->AddRect(centre - half, centre + half, kPickInk, 0, 0, 2.5F);
  if (size < 12) return;

  const ImVec2 departure = onPage(viewport.fromCells(cell.track.departure, domain));
  for (const Backtrack::Sample& sample : cell.track.stencil) {
    const ImVec2 place = centreOf(sample.i, sample.j);
    canvas->AddLine(departure, place, theme::rgb(0xFF7AC8, 130), 1);
    if (size < kSmallestWithFaces) {
      canvas->AddCircleFilled(place, 2.5F, kPickInk);
    } else {
      drawTag(std::format("×{:.2f}", sample.weight), place - ImVec2(0, 17), kPickInk);
    }
  }
  drawArrow(centre, departure, kPickInk);
  canvas->AddCircleFilled(departure, 3.5F, kInk);
}

void drawInBox(const Pane& pane, const Camera& camera, const CellReport* cell) {
  const Vec3 cells = cornerOf(pane.picture.volume.air.size);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 end = along<3>(axis, cells[axis] + 0.05F * cells.y);
    if (spaceOf(*pane.scene).hasSlice || pane.scene->read(pageTable()).dock != Dock::none)
      widgets::drawText(kAxisNames[axis], onPage(camera.toPage(end)), {0.5F, 0.5F}, theme::Font::small,
                        theme::rgb(0xAAB6CC));
  }
  if (cell == nullptr) return;
  const auto placeOf = [&](Vec2 point) { return onPage(camera.toPage(camera.slice.inBox(point))); };
  const Vec2 corner = cornerOf(Index<2>{cell->i, cell->j});
  ImGui::GetWindowDrawList()->AddQuad(placeOf(corner), placeOf(corner + Vec2{1, 0}), placeOf(corner + Vec2{1, 1}),
                                      placeOf(corner + Vec2{0, 1}), kPickInk, 2.5F);
  drawArrow(placeOf(corner + Vec2{0.5F, 0.5F}), placeOf(cell->track.departure), kPickInk);
}

}  // namespace eddy
