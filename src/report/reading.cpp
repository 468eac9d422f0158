#include "report/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>
#include <tuple>

#include "bench/machine/peaks.hpp"
#include "core/text.hpp"
#include "document/content.hpp"
#include "harness/outcome.hpp"

namespace penta::report {
namespace {

void read_variant(Measurement& measurement, const std::string& name, const Workload* workload) {
  measurement.variant.name = name;
  if (workload == nullptr) return;
  const std::vector<Variant>& variants = workload->variants();
  const auto found = std::ranges::find(variants, name, &Variant::name);
  measurement.rank = static_cast<int>(found - variants.begin());
  if (found != variants.end()) measurement.variant = *found;
}

void read_options(Measurement& measurement, const StoredCase& stored, const Workload* workload) {
  static const std::set<std::string> shown_elsewhere{"variant", "backend", "threads", "block",
                                                     "repeat",  "verify",  "out"};
  static const std::set<std::string> tuning{"inner-kernel", "tile"};
  Settings defaults{{"precision", "f64"}};
  if (workload != nullptr) {
    for (const Option& option : all_options(*workload))
      defaults.emplace(option.name, option.default_value);
  }

  measurement.environment = stored.planned.environment;
  measurement.tuning = stored.planned.environment;
  std::string size =
      stored.planned.size.empty() ? defaults[measurement.size_option] : stored.planned.size;
  for (const auto& [name, texts] : stored.planned.options) {
    const std::string value = joined(texts, " ");
    if (shown_elsewhere.contains(name) || name == measurement.size_option) continue;
    if (lower_case(value) == defaults[name]) continue;
    (tuning.contains(name) ? measurement.tuning : measurement.settings)[name] = value;
  }
  // A case that reads a file has no size of its own, whatever the option's default.
  const bool reads_file =
      workload != nullptr &&
      std::ranges::any_of(workload->description().options, [&](const Option& option) {
        return option.kind == OptionKind::input_file && measurement.settings.contains(option.name);
      });
  if (reads_file) size = stored.planned.size;
  const std::map<std::string, double>& params = stored.outcome->params.numbers;
  if (!size.empty()) {
    measurement.size = std::strtod(size.c_str(), nullptr);
  } else if (params.contains(measurement.size_option)) {
    measurement.size = params.at(measurement.size_option);
  }
}

void read_block(Measurement& measurement, Block block) {
  measurement.block_threads = block.size();
  measurement.block = name_of(block, block.rows != 1);
}

void read_phases(Measurement& measurement, const StoredCase& stored,
                 const Description& description) {
  for (const auto& [name, timing] : stored.timings) {
    if (timing.median <= 0) continue;
    const PhaseWork& counts = stored.outcome->work;
    const Work work = counts.contains(name) ? counts.at(name) : Work{};
    measurement.phases[name] = {
        .seconds = timing.median,
        .spread = timing.repetitions.size() > 1 ? timing.spread : unknown,
        .repetitions = timing.repetitions,
        .work = work,
        .rate = rate_of(description, work, timing.median).value_or(unknown)};
  }
}

/// The peaks of the same hardware: if possible from the same origin, and with enough threads.
const StoredPeaks* peaks_for(const StoredCase& stored, int threads, const Results& results) {
  const StoredPeaks* best = nullptr;
  const auto fitness = [&](const StoredPeaks& peaks) {
    return std::tuple(peaks.threads >= threads, peaks.origin.id == stored.origin.id,
                      -std::abs(peaks.threads - threads));
  };
  for (const StoredPeaks& peaks : results.peaks) {
    const bool same = stored.planned.backend == "cuda" ? peaks.origin.gpu() == stored.origin.gpu()
                                                       : peaks.origin.cpu() == stored.origin.cpu();
    if (same && (best == nullptr || fitness(peaks) > fitness(*best))) {
      best = &peaks;
    }
  }
  return best;
}

Limits limits_of(const Measurement& measurement, const StoredCase& stored, const Results& results) {
  const StoredPeaks* found = peaks_for(stored, measurement.threads, results);
  const auto peaks = found != nullptr ? found->peaks : std::vector<Peak>();
  const auto peak = [&](PeakKind kind, PeakScope scope) {
    const std::optional<Peak> match = find_peak(peaks, kind, scope);
    return match && match->measured > 0 ? match->measured : unknown;
  };
  const bool single = stored.outcome->precision == "f32";
  const PeakKind fma = single ? PeakKind::fma_f32 : PeakKind::fma_f64;

  if (on_gpu(&measurement)) {
    const bool one_team = measurement.variant.one_team;
    const PeakScope scope = one_team ? PeakScope::one_multiprocessor : PeakScope::device;
    return {.scope = one_team ? "one multiprocessor" : "the GPU",
            .fma = peak(fma, scope),
            .tensor = peak(PeakKind::tensor_f64, scope),
            .memory = peak(PeakKind::copy_bandwidth, scope),
            .upload = peak(PeakKind::upload_bandwidth, PeakScope::device)};
  }
  // Between the two that were measured, cores add up until they reach the peak of all of them.
  const auto host_peak = [&](PeakKind kind) {
    const double one = peak(kind, PeakScope::one_core);
    const double all = peak(kind, PeakScope::all_cores);
    if (measurement.threads == 1 || found == nullptr) return one;
    return measurement.threads >= found->threads ? all : std::min(all, one * measurement.threads);
  };
  return {.scope = measurement.threads == 1 ? "one core" : counted(measurement.threads, "thread"),
          .fma = host_peak(fma),
          .memory = host_peak(PeakKind::read_bandwidth)};
}

double processors_of(const Measurement& measurement, const Origin& origin) {
  if (measurement.variant.one_team) return 1;
  if (!on_gpu(&measurement)) return measurement.threads;
  const std::vector<Gpu>& gpus = origin.machine.gpus;
  return gpus.empty() ? unknown : gpus.front().multiprocessors;
}

}  // namespace

Description description_of(const Workload* workload, const std::string& name) {
  if (workload != nullptr) return workload->description();
  return {.name = name, .title = name, .size_option = "size", .main_phase = "total"};
}

int threads_of(const StoredCase& stored) { return stored.outcome->threads; }

Measurement measurement_of(const StoredCase& stored, const Workload* workload,
                           const Results& results) {
  const Description description = description_of(workload, stored.planned.workload);
  Measurement measurement{.backend = stored.planned.backend,
                          .threads = threads_of(stored),
                          .size_option = description.size_option,
                          .plans = stored.listed_in,
                          .command = stored.planned.command(),
                          .output = stored.output};
  read_variant(measurement, stored.planned.variant, workload);
  read_options(measurement, stored, workload);
  if (stored.outcome->block) read_block(measurement, *stored.outcome->block);
  read_phases(measurement, stored, description);
  measurement.result = stored.outcome->result.numbers;
  for (const Flag& flag : stored.flags) measurement.flags.push_back(flag.name);
  measurement.processors = processors_of(measurement, stored.origin);
  measurement.limits = limits_of(measurement, stored, results);
  return measurement;
}

}  // namespace penta::report
