#pragma once

#include <string>
#include <vector>

#include "harness/workload.hpp"
#include "io/table.hpp"
#include "workloads/gpr/problem.hpp"

namespace penta::gpr {

/// Observations and queries as the user gave them.
struct Input {
  gp::Sample sample;
  gp::Points queries;
  Index grid = 0;
  std::vector<std::string> names;  ///< of each coordinate, then of the value
  io::Table table;                 ///< the data file's, without its columns
  Precision precision = Precision::f64;
  Remarks remarks;

  /// Where an observation came from, for messages.
  [[nodiscard]] std::string place_of(Index row) const;
};

/// Takes numbers from the user's terms to those of the Problem. Single precision has too few
/// digits to spend any on a far origin, so its coordinates are measured from the middle of the
/// data.
class Frame {
 public:
  Frame(const Input& input, bool center);

  [[nodiscard]] double prior_mean() const { return prior_mean_; }
  [[nodiscard]] gp::Points points(gp::Points given) const;
  [[nodiscard]] std::vector<double> values(std::vector<double> given) const;

  /// The way back.
  [[nodiscard]] Prediction restore(Prediction prediction) const;

 private:
  [[nodiscard]] double rounded(double number) const;

  Precision precision_;
  std::vector<double> origin_;
  double prior_mean_ = 0;
};

}  // namespace penta::gpr
