#pragma once

#include <utility>
#include <vector>

#include "core/grid.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

template <class Grids, int D>
class Lease;

// What the work on one domain is done with: the threads, and one pool of work grids. A work grid is leased for a scope,
// and holds leftovers, in its halo too, until it is written.
template <int D>
class Workspace {
 public:
  Workspace(ThreadPool& pool, const Domain& domain) : pool(pool), domain(domain) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  ThreadPool& pool;
  const Domain domain;

  // Leasing more grids at once than were reserved works too, but it allocates, which a step must not.
  void reserve(int grids) {
    idle_.reserve(grids);
    for (; made_ < grids; ++made_) idle_.emplace_back(domain);
  }

  [[nodiscard]] Lease<Grid<D>, D> lease(Site site = Site::centre) { return {*this, take(site)}; }
  [[nodiscard]] Lease<VectorField<D>, D> leaseVectors(bool isStaggered) {
    VectorField<D> field;
    for (int axis = 0; axis < D; ++axis) field[axis] = take(isStaggered ? faceOf(axis) : Site::centre);
    return {*this, std::move(field)};
  }

 private:
  template <class, int>
  friend class Lease;

  Grid<D> take(Site site) {
    if (idle_.empty()) reserve(made_ + 1);
    Grid<D> grid = std::move(idle_.back());
    idle_.pop_back();
    grid.moveTo(site);
    return grid;
  }
  void giveBack(Grid<D>& grid) { idle_.push_back(std::move(grid)); }
  void giveBack(VectorField<D>& field) {
    for (Grid<D>& component : field) giveBack(component);
  }

  std::vector<Grid<D>> idle_;
  int made_ = 0;
};

// A grid or a vector field that goes back to its workspace at the end of its scope. Swap with it to keep what it holds.
template <class Grids, int D>
class Lease : public Grids {
 public:
  Lease(Workspace<D>& owner, Grids grids) : Grids(std::move(grids)), owner_(&owner) {}
  ~Lease() { owner_->giveBack(*this); }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

 private:
  Workspace<D>* owner_;
};

}  // namespace eddy
