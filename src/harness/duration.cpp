#include "harness/duration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <penta/error.hpp>

#include "core/region.hpp"
#include "harness/timing.hpp"

namespace penta {
namespace {

/// Whether a trial is large enough for its rate to hold for larger problems, and not to be that of
/// a launch or of a busy machine's pauses.
bool shows_rate(double seconds, double flops) {
  return seconds > 1 || (seconds > 0.05 && flops > 1e8);
}

/// Flop/s that even the plainest variant passes.
double least_rate(const Request& request) {
  const bool whole_gpu = request.backend == Backend::cuda && !request.variant_info.one_team;
  return whole_gpu ? 1e11 : 2.5e8;
}

/// Times ever larger problems, until their rate is known or shows that the work is short.
double seconds_for(const Workload& workload, Request trial, double flops) {
  if (flops < long_seconds * least_rate(trial)) return 0;
  const Region region("estimate");
  double seconds = 0;
  try {
    for (std::int64_t size = 8;; size += size / 2) {
      trial.arguments = Arguments(all_options(workload),
                                  {{workload.description().size_option, {std::to_string(size)}}});
      const auto prepared = workload.prepare(trial);
      const double trial_flops = prepared->work().at("total").flops;
      if (trial_flops == 0) break;
      const double cold = time_run(*prepared).at("total");
      const double taken = std::min(cold, time_run(*prepared).at("total"));
      seconds = taken * flops / trial_flops;
      if (shows_rate(taken, trial_flops) || seconds < long_seconds / 4 || trial_flops > flops)
        break;
    }
  } catch (const Error&) {
    // The trial outgrew the memory or the precision, so the last rate stands.
    return seconds;
  }
  return seconds;
}

}  // namespace

double expected_seconds(const Workload& workload, const Request& request, const PhaseWork& work) {
  const double flops = work.at("total").flops;
  const int runs = request.arguments.given("repeat") ? 1 + request.repeat : 1;
  double seconds = runs * seconds_for(workload, request, flops);
  if (request.verify_full && workload.variants().front().role == Role::reference) {
    seconds +=
        seconds_for(workload, reference_request(request, workload.variants().front()), flops);
  }
  return seconds;
}

std::string format_duration(double seconds) {
  constexpr std::array<std::pair<double, const char*>, 5> units{{{365.2425 * 86400, "years"},
                                                                 {86400, "days"},
                                                                 {3600, "hours"},
                                                                 {60, "minutes"},
                                                                 {1, "seconds"}}};
  const auto& [length, name] = *std::find_if(
      units.begin(), units.end() - 1, [&](const auto& unit) { return seconds >= 2 * unit.first; });
  return fmt::format("{:g} {}", std::stod(fmt::format("{:.2g}", seconds / length)), name);
}

}  // namespace penta
