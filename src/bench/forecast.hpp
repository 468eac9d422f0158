#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/plan.hpp"
#include "bench/record.hpp"

namespace penta {

/// Judges from smaller sizes of the same case whether a size is worth starting.
class Forecast {
 public:
  void learn(const Task& task, const Record& record);

  /// Why one run of the task would pass its time limit. Empty unless that is plain.
  [[nodiscard]] std::string objection(const Task& task) const;

  /// Whether a run that passed the limit is likelier slow than hung.
  [[nodiscard]] bool may_be_slow(const Task& task) const;

 private:
  struct Sample {
    std::string size;
    double work;
    double seconds;  ///< of one run; for a case that was too slow, its limit
    bool too_slow;
  };

  /// The largest telling sample that is smaller than the task, or null.
  [[nodiscard]] const Sample* basis_for(const Task& task) const;

  std::map<std::string, std::vector<Sample>> series_;
};

}  // namespace penta
