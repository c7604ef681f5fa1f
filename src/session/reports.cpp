#include "session/reports.hpp"

#include <new>

#include "core/errors.hpp"

namespace eddy {

Failure describeFailure(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return {true, "There is not enough memory for this. Lower the resolution."};
  }
  return {dynamic_cast<const InputError*>(&error) != nullptr, error.what()};
}

}  // namespace eddy
