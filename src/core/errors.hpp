#pragma once

#include <stdexcept>

namespace eddy {

// Something that a user gave is wrong. The message is written for that user.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The input was valid, but the run cannot go on.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace eddy
