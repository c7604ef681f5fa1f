// The verdict on one field.
#pragma once

#include "check/check.hpp"

namespace eddy::check {

// Of a field's largest value. MATLAB's csvwrite keeps only five digits.
constexpr double kRounding = 1e-4;

// What is wrong with an array's shape or values; empty if nothing is.
std::string flawIn(const std::string& name, const Array& array, const Array& model);

// What an answer is held to.
struct Standard {
  const StageRunner* runner;
  const Fields* input;
  Fields expected;
  double tolerance;
  // One in each cell where there is no single right answer. Empty if there is none.
  Array excused{};

  [[nodiscard]] Verdict judge(const std::string& name, const Array& array) const;
  [[nodiscard]] std::vector<Verdict> judge(const Fields& answer) const;
  [[nodiscard]] bool accepts(const Fields& answer) const {
    return std::ranges::all_of(judge(answer), &Verdict::passes);
  }

 private:
  [[nodiscard]] bool excuses(int i, int j) const;
  void judgeGrid(Verdict& verdict, const Array& array) const;
  void judgeParticles(Verdict& verdict, const Array& array) const;
};

}  // namespace eddy::check
