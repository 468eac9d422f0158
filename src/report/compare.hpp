#pragma once

/// Holds two sweeps against each other, case by case.

#include <string>
#include <string_view>
#include <vector>

#include "bench/results/results.hpp"
#include "harness/registry.hpp"

namespace penta::report {

enum class Verdict {
  slower,
  broken,  ///< it passed, and now fails
  too_noisy,
  faster,
  mended,  ///< it failed, and now passes
  within_noise,
  not_compared,  ///< one side has no time for it
};

std::string_view label_of(Verdict verdict);

struct Change {
  Verdict verdict = Verdict::not_compared;
  double ratio = 0;  ///< the new median over the old
  double noise = 0;  ///< the change that way, as a share, that single runs could show by chance
};

/// A change is real if it is larger than both `threshold`, a share, and the noise.
Change judge(const Timing& before, const Timing& after, double threshold);

struct ComparedCase {
  std::string name;
  std::string phase;
  double before = 0;  ///< seconds; NaN for none
  double after = 0;
  Change change;
};

struct Comparison {
  std::vector<ComparedCase> cases;  ///< in the order of their verdicts
  std::vector<std::string> warnings;

  [[nodiscard]] std::size_t count(Verdict verdict) const;
  [[nodiscard]] bool has_regression() const;
};

/// Compares `phase`, or if that is empty, each workload's main one. Throws InputError if no case
/// can be compared.
Comparison compare(const Registry& registry, const Results& before, const Results& after,
                   const std::string& phase, double threshold);

}  // namespace penta::report
