#include "harness/outcome.hpp"

#include <stdexcept>

#include "core/region.hpp"
#include "harness/duration.hpp"

namespace penta {
namespace {

int host_threads(const Variant& variant, Backend backend) {
  const bool sequential = variant.role == Role::reference || variant.one_team;
  return backend == Backend::openmp && !sequential ? processor_count(backend) : 1;
}

Json json_of(const Launch& launch) {
  Json json = {{"block", {launch.block.rows, launch.block.cols}},
               {"grid", {launch.grid_rows, launch.grid_cols}},
               {"method", name_of(launch.method)}};
  if (!launch.kernel.empty()) json["kernel"] = launch.kernel;
  return json;
}

Json json_of(const Check& check) {
  Json json = {{"passed", check.passed()},
               {"status", check.status()},
               {"error", check.error},
               {"tolerance", check.tolerance},
               {"method", check.method}};
  if (!check.passed() && check.mismatch) {
    json["mismatch"] = {{"element", check.mismatch->element},
                        {"expected", check.mismatch->expected},
                        {"found", check.mismatch->found}};
  }
  return json;
}

}  // namespace

Outcome conclude(const Workload& workload, const Request& request, Case& prepared,
                 std::vector<PhaseSeconds> runs) {
  if (runs.empty()) throw std::logic_error("an outcome needs a run");
  const Region region("check");
  const Check check = worst_of(prepared.check());
  Outcome outcome{.workload = workload.description().name,
                  .variant = request.variant,
                  .backend = request.backend,
                  .precision = prepared.precision(),
                  .threads = host_threads(request.variant_info, request.backend),
                  .launch = prepared.launch(),
                  .check = check,
                  .runs = std::move(runs),
                  .work = prepared.work()};
  prepared.describe(outcome.params, outcome.result, outcome.remarks);
  outcome.params["precision"] = name_of(outcome.precision);
  outcome.params["seed"] = request.seed;
  outcome.params["threads"] = outcome.threads;
  if (outcome.launch) outcome.params["block"] = outcome.launch->block.size();

  outcome.seconds = medians_of(outcome.runs);
  // A phase that a variant has no need of took no time.
  for (const std::string& phase : workload.description().phases) {
    outcome.seconds.try_emplace(phase);
    for (PhaseSeconds& run : outcome.runs) run.try_emplace(phase);
  }
  return outcome;
}

Outcome run_request(const Workload& workload, const Request& request,
                    const std::function<void(double)>& announce) {
  const std::unique_ptr<Case> prepared = workload.prepare(request);
  const double expected = announce ? expected_seconds(workload, request, prepared->work()) : 0;
  if (expected >= long_seconds) announce(expected);
  const TimingPolicy policy{.repetitions = request.repeat, .min_time = 0};
  std::vector<PhaseSeconds> runs = {warm_up(*prepared, request.backend, policy)};
  const double run_seconds = runs.front().at("total");
  if (request.arguments.given("repeat") || run_seconds < needs_no_warm_up_seconds) {
    const double rest = run_seconds * request.repeat;
    if (announce && expected < long_seconds && rest >= long_seconds) announce(rest);
    const MainThreadBinding binding(request.backend);
    runs = time_repetitions(*prepared, policy, run_seconds);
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
  json["check"] = json_of(outcome.check);
  json["seconds"] = outcome.seconds;
  json["rate"] = rates;
  json["rate_unit"] = rate_unit(description);
  json["runs"] = outcome.runs;
  json["work"] = counts;
  json["warnings"] = outcome.remarks.warnings;
  return json;
}

}  // namespace penta
