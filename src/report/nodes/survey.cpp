#include "report/nodes/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/statistics.hpp"
#include "harness/outcome.hpp"
#include "io/wording.hpp"
#include "report/dataset.hpp"
#include "report/evidence.hpp"
#include "report/node_names.hpp"
#include "report/nodes/coverage.hpp"
#include "report/nodes/diagnosis.hpp"

// Times are compared on a logarithmic scale, by their median and median absolute deviation (MAD),
// which the outliers themselves hardly move.

namespace penta::report {
namespace {

/// Healthy GPUs of one model agree far more closely than CPUs, memory and PCIe links do.
constexpr double gpu_slowdown = 0.05;
constexpr double host_slowdown = 0.15;

/// Normal noise exceeds this robust z-score once in three million readings.
constexpr double outlier_z_score = 5;

/// A shorter transfer measures latency, not bandwidth.
constexpr double least_transfer_seconds = 1e-3;

using Readings = std::vector<NodeReading>;

bool is_transfer(const std::string& phase) { return phase == "upload" || phase == "download"; }

double slowdown_for(bool on_host, std::optional<double> threshold) {
  return std::log1p(threshold.value_or(on_host ? host_slowdown : gpu_slowdown));
}

/// The median of some logarithms, and how far above it one may lie without being an outlier.
struct Deviations {
  Deviations(const std::vector<double>& logarithms, double least)
      : centre(statistics::lower_median(logarithms)),
        allowed(std::max(least, outlier_z_score * statistics::scaled_mad(logarithms, centre))) {}

  double centre;
  double allowed;
};

/// A GPU's transfers and launches depend on its host, so both must be the same.
std::string hardware_key(const StoredCase& stored) {
  return stored.origin.cpu() + '\n' + (stored.planned.backend == "cuda" ? stored.origin.gpu() : "");
}

double fastest_round(const NodeReading& reading) {
  return std::ranges::min(reading.stored->timings.at(reading.phase).rounds);
}

/// `alike` are the readings of one phase of one case on the same hardware.
void judge_alike(Readings& alike, std::optional<double> threshold) {
  if (alike.size() < 2) return;
  std::vector<double> logarithms;
  std::vector<double> fastest;
  for (const NodeReading& reading : alike) {
    logarithms.push_back(std::log(reading.seconds));
    fastest.push_back(fastest_round(reading));
  }
  const auto middle = std::ranges::find(logarithms, statistics::lower_median(logarithms));
  const NodeReading usual = alike[middle - logarithms.begin()];
  if (is_transfer(usual.phase) && usual.seconds < least_transfer_seconds) return;

  const double least = slowdown_for(
      is_transfer(usual.phase) || depends_on_host(*usual.stored, usual.phase), threshold);
  const Deviations deviations(logarithms, least);
  const double usual_fastest = statistics::lower_median(fastest);
  for (NodeReading& reading : alike) {
    reading.median_seconds = usual.seconds;
    reading.ratio = reading.seconds / usual.seconds;
    // One unlucky round does not condemn a node: its fastest must be slow too.
    const bool is_slow = std::log(reading.ratio) > deviations.allowed &&
                         std::log(fastest_round(reading) / usual_fastest) > least;
    reading.finding = is_slow ? Finding::slow : Finding::normal;
    if (is_slow) reading.evidence = diagnose(*reading.stored, *usual.stored);
  }
}

void judge_limits(NodeReading& reading, const Description& description) {
  const Limits& limits = reading.stored->planned.limits;
  const PhaseWork& work = reading.stored->outcome->work;
  const std::string& phase = reading.phase;
  std::string missed;
  if (limits.max_seconds.contains(phase) && reading.seconds > limits.max_seconds.at(phase)) {
    missed = "over max_seconds of " + format_as(Format::seconds, limits.max_seconds.at(phase));
  }
  if (limits.min_rate.contains(phase)) {
    const Work amount = work.contains(phase) ? work.at(phase) : Work();
    // A phase without flops or items, such as a transfer, has only a bandwidth.
    const std::optional<double> own_rate = rate_of(description, amount, reading.seconds);
    const double rate = own_rate.value_or(amount.bytes / 1e9 / reading.seconds);
    if (!own_rate && amount.bytes <= 0) {
      missed = "this phase has no rate for min_rate; use max_seconds";
    } else if (rate < limits.min_rate.at(phase)) {
      missed = fmt::format("{} {}, under min_rate of {}", format_as(Format::number, rate),
                           own_rate ? rate_unit(description) : "GB/s", limits.min_rate.at(phase));
    }
  }
  if (limits.max_seconds.contains(phase) || limits.min_rate.contains(phase)) {
    reading.finding = std::min(reading.finding, Finding::normal);
  }
  if (missed.empty()) return;
  if (reading.finding != Finding::slow)
    reading.evidence = diagnose(*reading.stored, *reading.stored);
  reading.finding = Finding::off_limit;
  reading.evidence = joined({missed, reading.evidence}, "; ");
}

std::set<std::string> limited_phases(const PlannedCase& planned) {
  std::set<std::string> phases;
  for (const auto& [phase, rate] : planned.limits.min_rate) phases.insert(phase);
  for (const auto& [phase, seconds] : planned.limits.max_seconds) phases.insert(phase);
  return phases;
}

/// The thread count that a result is grouped under. A single node with another count than three or
/// more others of its CPU model has probably lost cores, and is judged with those.
std::map<int, int> thread_groups(const std::vector<const StoredCase*>& cases) {
  constexpr int least_majority = 3;
  std::map<int, int> counts;
  for (const StoredCase* stored : cases) ++counts[threads_of(*stored)];
  counts.erase(0);
  std::map<int, int> groups;
  for (const auto& [threads, count] : counts) {
    const auto [usual, most] =
        *std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second);
    groups[threads] = count == 1 && most >= least_majority ? usual : threads;
  }
  return groups;
}

class Surveyor {
 public:
  Surveyor(const Registry& registry, const Results& results, std::optional<double> threshold)
      : registry_(registry), results_(results), names_(results.cases), threshold_(threshold) {}

  Survey survey() && {
    std::map<std::pair<std::string, std::string>, std::vector<const StoredCase*>> alike;
    for (const StoredCase* stored : newest_on_each_device(results_, names_)) {
      alike[{stored->planned.id, hardware_key(*stored)}].push_back(stored);
      nodes_.try_emplace(names_.node_of(stored->origin));
    }
    for (const auto& [key, cases] : alike) add_case(cases);
    add_means();
    add_failed_jobs();
    std::ranges::stable_sort(survey_.readings, {}, [](const NodeReading& reading) {
      return std::pair(reading.finding, -std::fmax(reading.ratio, 0));
    });
    rank_nodes();
    return std::move(survey_);
  }

 private:
  [[nodiscard]] NodeReading reading_of(const StoredCase& stored, const std::string& name) const {
    NodeReading reading{.node = names_.node_of(stored.origin), .name = name, .stored = &stored};
    if (stored.planned.backend == "cuda") reading.gpu = stored.origin.gpu_ordinal();
    return reading;
  }

  /// The results of one case on the same hardware.
  void add_case(const std::vector<const StoredCase*>& cases) {
    const PlannedCase& planned = cases.front()->planned;
    const Description& description = description_of(registry_, planned.workload);
    const std::string name = describe_case(planned);
    const std::set<std::string> limited = limited_phases(planned);
    std::set<std::string> phases = limited;
    phases.insert({description.main_phase, "upload", "download"});
    const bool is_expected =
        !limited.empty() || std::ranges::count(cases, Status::passed, &StoredCase::status) > 0;

    const std::map<int, int> threads = thread_groups(cases);
    std::map<std::tuple<std::string, int, bool>, Readings> groups;
    for (const StoredCase* stored : cases) {
      NodeReading reading = reading_of(*stored, name);
      if (stored->status == Status::failed || (stored->status == Status::skipped && is_expected)) {
        reading.finding = Finding::failed;
        reading.evidence = io::escaped(stored->reason);
        survey_.readings.push_back(reading);
      }
      for (const std::string& phase : phases) {
        reading.phase = phase;
        reading.seconds = time_of(stored, phase);
        if (std::isnan(reading.seconds)) continue;
        groups[{phase, threads.at(threads_of(*stored)), stored->cold_cache}].push_back(reading);
      }
    }
    for (auto& [key, group] : groups) {
      survey_.most_alike = std::max(survey_.most_alike, group.size());
      judge_alike(group, threshold_);
      for (NodeReading& reading : group) {
        judge_limits(reading, description);
        if (reading.finding == Finding::not_judged && is_transfer(reading.phase)) continue;
        survey_.readings.push_back(std::move(reading));
      }
    }
  }

  /// A CPU or GPU that is a little slow in every case may stand out only in their mean.
  void add_means() {
    struct Device {
      std::vector<double> logarithms;
      bool has_outlier = false;
      bool on_host = false;
      const StoredCase* stored = nullptr;
    };
    std::map<std::string, std::map<std::string, Device>> alike;
    for (const NodeReading& reading : survey_.readings) {
      if (std::isnan(reading.ratio) || is_transfer(reading.phase)) continue;
      Device& device = alike[hardware_key(*reading.stored)][names_.device_of(*reading.stored)];
      device.logarithms.push_back(std::log(reading.ratio));
      device.has_outlier = device.has_outlier || reading.is_outlier();
      device.on_host = device.on_host || !reading.gpu;
      device.stored = reading.stored;
    }
    const auto mean_of = [](const Device& device) { return statistics::mean(device.logarithms); };
    for (const auto& [hardware, devices] : alike) {
      std::vector<double> means;
      for (const auto& [name, device] : devices) means.push_back(mean_of(device));
      const double least = slowdown_for(devices.begin()->second.on_host, threshold_);
      const Deviations deviations(means, least);
      for (const auto& [name, device] : devices) {
        // The median case must be slow too, so that one case cannot carry the mean.
        if (device.has_outlier || device.logarithms.size() < 2 ||
            mean_of(device) - deviations.centre <= deviations.allowed ||
            statistics::lower_median(device.logarithms) <= least) {
          continue;
        }
        NodeReading mean = reading_of(*device.stored, "the geometric mean of its cases");
        mean.stored = nullptr;
        mean.ratio = std::exp(mean_of(device));
        mean.finding = Finding::slow;
        mean.evidence = diagnose(*device.stored, *device.stored);
        survey_.readings.push_back(std::move(mean));
      }
    }
  }

  void add_failed_jobs() {
    std::set<std::string> explained;
    for (const NodeReading& reading : survey_.readings) {
      if (reading.finding == Finding::failed) explained.insert(reading.node);
    }
    for (const auto& [node, entry] : results_.roster) {
      if (entry.state != JobState::failed || explained.contains(node)) continue;
      survey_.readings.push_back({.node = node,
                                  .name = "its job",
                                  .finding = Finding::failed,
                                  .evidence = io::escaped(entry.reason)});
    }
  }

  void rank_nodes() {
    std::map<std::string, std::vector<double>> logarithms;
    for (const NodeReading& reading : survey_.readings) {
      SurveyedNode& node = nodes_[reading.node];
      if (reading.is_outlier()) node.standing = Standing::outlier;
      if (reading.finding == Finding::normal && node.standing == Standing::not_judged) {
        node.standing = Standing::healthy;
      }
      if (std::isnan(reading.ratio)) continue;
      node.worst_ratio = std::fmax(node.worst_ratio, reading.ratio);
      logarithms[reading.node].push_back(std::log(reading.ratio));
    }
    for (const auto& [name, entry] : results_.roster) {
      const auto [place, lacks_results] = nodes_.try_emplace(name);
      SurveyedNode& node = place->second;
      if (node.standing == Standing::outlier) continue;
      if (entry.state == JobState::running || lacks_results) node.standing = Standing::unfinished;
      if (entry.state == JobState::queued) node.standing = Standing::never_started;
      if (entry.state == JobState::down) node.standing = Standing::down;
      node.reason = io::escaped(entry.reason);
    }
    for (const auto& [name, count] : count_missing_cases(results_, names_)) {
      SurveyedNode& node = nodes_.at(name);
      if (node.standing < Standing::unfinished) continue;
      node.standing = Standing::unfinished;
      node.reason = "no result for " + counted(static_cast<double>(count), "planned case");
    }
    for (auto& [name, node] : nodes_) {
      node.name = name;
      if (logarithms.contains(name)) node.mean_ratio = std::exp(statistics::mean(logarithms[name]));
      survey_.nodes.push_back(std::move(node));
    }
    std::ranges::stable_sort(survey_.nodes, {}, [](const SurveyedNode& node) {
      return std::pair(node.standing, -std::fmax(node.worst_ratio, 0));
    });
  }

  const Registry& registry_;
  const Results& results_;
  NodeNames names_;
  std::optional<double> threshold_;
  std::map<std::string, SurveyedNode> nodes_;
  Survey survey_;
};

}  // namespace

std::size_t Survey::count(Standing standing) const {
  return std::ranges::count(nodes, standing, &SurveyedNode::standing);
}

std::string label_of(Finding finding) {
  constexpr std::array labels{"failed", "off limit", "slow", "normal", "not judged"};
  return labels.at(static_cast<std::size_t>(finding));
}

std::string label_of(Standing standing) {
  constexpr std::array labels{"outlier",    "down",       "never started",
                              "unfinished", "not judged", "healthy"};
  return labels.at(static_cast<std::size_t>(standing));
}

Survey survey_nodes(const Registry& registry, const Results& results,
                    std::optional<double> threshold) {
  return Surveyor(registry, results, threshold).survey();
}

}  // namespace penta::report
