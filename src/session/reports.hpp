#pragma once

#include <exception>
#include <string>

namespace eddy {

// An exception as the user is told of it.
struct Failure {
  bool isBadInput = false;
  std::string message;
};

Failure describeFailure(const std::exception& error);

}  // namespace eddy
