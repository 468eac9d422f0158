#pragma once

#include <functional>
#include <map>
#include <string>
#include <type_traits>

namespace penta {

using PhaseSeconds = std::map<std::string, double>;

/// Times the phases of one run.
class Stopwatch {
 public:
  /// Runs `step`, waits for the kernels that it queued, and adds the time to `phase`, which is also
  /// the name of its Kokkos Tools region.
  void time(const std::string& phase, const std::function<void()>& step);

  /// The same for a step that returns a value.
  template <class Step, class Result = std::invoke_result_t<const Step&>,
            class = std::enable_if_t<!std::is_void_v<Result>>>
  Result time(const std::string& phase, const Step& step) {
    Result result{};
    time(phase, std::function<void()>([&] { result = step(); }));
    return result;
  }

  /// Has `step` run before each `phase`, with the clock stopped for the phases around it too.
  void precede(std::string phase, std::function<void()> step);

  [[nodiscard]] const PhaseSeconds& seconds() const { return seconds_; }

 private:
  PhaseSeconds seconds_;
  std::string preceded_phase_;
  std::function<void()> preceding_step_;
  double stopped_seconds_ = 0;
};

}  // namespace penta
