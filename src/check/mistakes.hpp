#pragma once

#include <map>
#include <string>

#include "check/stage_runner.hpp"

namespace eddy::check {

// Tries the usual mistakes on Eddy's own stage. Gives, for each of the student's fields that one of them explains, a
// sentence that says so.
std::map<std::string, std::string> diagnose(StageRunner& runner, const Fields& input, const Fields& expected,
                                            const Fields& given);

// Pressure is compared up to a constant.
Array comparable(const std::string& name, const Array& array);

}  // namespace eddy::check
