#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>

#include "core/mesh.hpp"
#include "scene/entry.hpp"

namespace eddy {

constexpr std::size_t kMostTriangles = 100'000;

// The text for an item's `mesh`, from x, y and z for each corner of each triangle. It keeps 16 bits of each.
std::string packMesh(std::span<const float> corners);

// An item's mesh, and the longest side that it had in its file. While a mesh is in use, its text gives the same one.
std::pair<std::shared_ptr<const Mesh>, double> readMesh(const Entry& item);

}  // namespace eddy
