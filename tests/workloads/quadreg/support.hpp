#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "tests/support/workloads.hpp"

namespace penta::quadreg {

using testing::ElementsAre;
using testing::HasSubstr;

/// A file of pairs that lasts as long as this does.
class PairFile {
 public:
  explicit PairFile(const std::string& text) { write_file(path(), text); }

  PairFile(const std::vector<double>& x, const std::vector<double>& y) {
    std::string text;
    for (std::size_t row = 0; row < x.size(); ++row) text += fmt::format("{} {}\n", x[row], y[row]);
    write_file(path(), text);
  }

  [[nodiscard]] std::string path() const { return folder_.path() / "pairs.txt"; }

  [[nodiscard]] Outcome fit(const std::string& options = "") const {
    return test::run("quadreg", options, {{"data", {path()}}});
  }

  [[nodiscard]] std::string refusal(const std::string& options = "") const {
    return test::refusal("quadreg", options, {{"data", {path()}}});
  }

 private:
  TemporaryFolder folder_;
};

inline std::vector<double> coefficients_of(const Outcome& outcome) {
  return outcome.result["coefficients"];
}

/// The correct digits of the worst coefficient, up to 16. None for NaN.
inline double digits_of(const Outcome& outcome, const std::vector<double>& exact) {
  const std::vector<double> found = coefficients_of(outcome);
  double worst = 1e-16;
  for (std::size_t k = 0; k < exact.size(); ++k) {
    worst = std::max(worst, std::fmin(std::abs((found.at(k) - exact[k]) / exact[k]), 1.0));
  }
  return -std::log10(worst);
}

/// The variants that refine, on every back end.
inline std::vector<std::string> refining_variants() {
  std::vector<std::string> lines = {"--variant reference"};
  for (const std::string& backend : test::backends()) lines.push_back("--backend " + backend);
  return lines;
}

}  // namespace penta::quadreg
