#pragma once

#include <functional>
#include <map>
#include <string>

namespace penta {

using PhaseSeconds = std::map<std::string, double>;

/// Times the phases of one run.
class Stopwatch {
 public:
  /// Runs `step`, waits for the kernels that it queued, and adds the time to `phase`, which is also
  /// the name of its Kokkos Tools region.
  void time(const std::string& phase, const std::function<void()>& step);

  [[nodiscard]] const PhaseSeconds& seconds() const { return seconds_; }

 private:
  PhaseSeconds seconds_;
};

}  // namespace penta
