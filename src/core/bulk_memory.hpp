#pragma once

namespace eddy {

// The bytes of grids, particles and images that this thread has ever made, without halos. See `engines/memory.hpp`.
inline thread_local double bulkBytesMade = 0;

}  // namespace eddy
