#include "harness/outcome.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace penta {
namespace {

/// Past this, cold caches and the loading of kernels are lost in the run's own time.
constexpr double needs_no_warm_up_seconds = 2;

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double share_of_tolerance(const Check& check) {
  if (!check.passed()) return std::numeric_limits<double>::infinity();
  return check.tolerance > 0 ? check.error / check.tolerance : 0;
}

int host_threads(const Variant& variant, Backend backend) {
  const bool sequential = variant.role == Role::reference || variant.one_team;
  return backend == Backend::openmp && !sequential ? processor_count(backend) : 1;
}

Json json_of(const Launch& launch) {
  Json json = {{"block", {launch.block.rows, launch.block.cols}},
               {"grid", {launch.grid_rows, launch.grid_cols}}};
  if (!launch.kernel.empty()) json["kernel"] = launch.kernel;
  return json;
}

}  // namespace

PhaseSeconds time_run(Case& prepared) {
  Stopwatch stopwatch;
  fence();
  stopwatch.time("total", [&] { prepared.run(stopwatch); });
  return stopwatch.seconds();
}

Outcome conclude(const Workload& workload, const Request& request, Case& prepared,
                 std::vector<PhaseSeconds> runs) {
  const std::vector<Check> checks = prepared.check();
  if (checks.empty() || runs.empty()) throw std::logic_error("an outcome needs a run and a check");
  Outcome outcome{.workload = workload.description().name,
                  .variant = request.variant,
                  .backend = request.backend,
                  .precision = prepared.precision(),
                  .threads = host_threads(find_variant(workload, request.variant), request.backend),
                  .launch = prepared.launch(),
                  .check = *std::ranges::max_element(checks, {}, share_of_tolerance),
                  .runs = std::move(runs),
                  .work = prepared.work()};
  prepared.describe(outcome.params, outcome.result, outcome.remarks);
  outcome.params["precision"] = name_of(outcome.precision);
  outcome.params["seed"] = request.seed;
  outcome.params["threads"] = outcome.threads;
  if (outcome.launch) outcome.params["block"] = outcome.launch->block.size();

  // A phase that a variant has no need of took no time.
  for (const std::string& phase : workload.description().phases) outcome.seconds[phase] = 0;
  outcome.seconds.insert(outcome.runs.front().begin(), outcome.runs.front().end());
  for (auto& [phase, median] : outcome.seconds) {
    std::vector<double> times;
    for (PhaseSeconds& run : outcome.runs) times.push_back(run[phase]);
    median = median_of(times);
  }
  return outcome;
}

Outcome run_request(const Workload& workload, const Request& request) {
  const std::unique_ptr<Case> prepared = workload.prepare(request);
  std::vector<PhaseSeconds> runs = {time_run(*prepared)};
  if (request.arguments.given("repeat") || runs.front().at("total") < needs_no_warm_up_seconds) {
    runs.resize(request.repeat);
    for (PhaseSeconds& run : runs) run = time_run(*prepared);
  }
  Outcome outcome = conclude(workload, request, *prepared, std::move(runs));
  if (outcome.check.passed()) prepared->write_outputs();
  return outcome;
}

std::optional<double> rate_of(const Description& description, const Work& work, double seconds) {
  double amount = work.items / 1e6;
  if (description.rate == RateKind::flops) amount = work.flops / 1e9;
  if (description.rate == RateKind::bytes) amount = work.bytes / 1e9;
  if (amount <= 0 || seconds <= 0) return {};
  return amount / seconds;
}

std::string rate_unit(const Description& description) {
  if (description.rate == RateKind::flops) return "Gflop/s";
  return description.rate == RateKind::bytes ? "GB/s" : "M" + description.items + "/s";
}

Json to_json(const Description& description, const Outcome& outcome) {
  Json rates = Json::object();
  Json counts = Json::object();
  for (const auto& [phase, work] : outcome.work) {
    counts[phase] = {{"flops", work.flops}, {"bytes", work.bytes}, {"items", work.items}};
    if (!outcome.seconds.contains(phase)) continue;
    if (const auto rate = rate_of(description, work, outcome.seconds.at(phase)))
      rates[phase] = *rate;
  }
  Json json = {{"workload", outcome.workload},
               {"backend", name_of(outcome.backend)},
               {"variant", outcome.variant},
               {"params", outcome.params}};
  if (outcome.launch) json["launch"] = json_of(*outcome.launch);
  json["result"] = outcome.result;
  json["check"] = {{"passed", outcome.check.passed()},
                   {"error", outcome.check.error},
                   {"tolerance", outcome.check.tolerance},
                   {"method", outcome.check.method}};
  json["seconds"] = outcome.seconds;
  json["rate"] = rates;
  json["rate_unit"] = rate_unit(description);
  json["runs"] = outcome.runs;
  json["work"] = counts;
  json["warnings"] = outcome.remarks.warnings;
  return json;
}

}  // namespace penta
