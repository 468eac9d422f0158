#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/plans/plan.hpp"
#include "bench/results/record.hpp"

namespace penta {

/// Judges from smaller sizes of the same case whether a size is worth starting.
class Forecast {
 public:
  void learn(const Task& task, const Record& record);

  /// Why one run of the task would pass its time limit. Empty unless that is plain.
  [[nodiscard]] std::string reason_to_skip(const Task& task) const;

  /// Whether a run that passed the limit is likelier slow than hung.
  [[nodiscard]] bool may_be_slow(const Task& task) const;

 private:
  struct Observation {
    std::string size;
    double work;
    double seconds;  ///< of one run; for a case that was too slow, its limit
    bool too_slow;
  };

  /// The largest informative observation that is smaller than the task, or null.
  [[nodiscard]] const Observation* basis_for(const Task& task) const;

  std::map<std::string, std::vector<Observation>> series_;
};

}  // namespace penta
