#pragma once

/// The answer in the user's terms, which the JSON and the readable summary both give.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "workloads/gpr/scores.hpp"
#include "workloads/gpr/trend_terms.hpp"

namespace penta::gpr {

struct Findings {
  std::vector<TrendTerm> trend;
  Forecast forecast;
  std::optional<Validation> left_out;
  std::optional<Validation> folds;
  std::optional<Validation> held_out;
};

inline Index queries_shown(const Input& input) {
  return std::min<Index>(input.queries.count(), 10);
}

// summary.cpp
/// The column that a length scale belongs to, or for -1 all of them.
std::string scale_name(const Problem& problem, Index scale);
/// The columns whose length scales the fit could not identify.
std::vector<std::string> unidentified_names(const Problem& problem);
Remarks remarks_of(const Arguments& arguments, const Problem& problem, const Answer& answer,
                   const Findings& findings);

}  // namespace penta::gpr
