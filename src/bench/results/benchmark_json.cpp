#include "bench/results/benchmark_json.hpp"

#include <stdexcept>
#include <string>
#include <vector>

#include "core/statistics.hpp"
#include "harness/timing.hpp"

namespace penta {
namespace {

Json untimed_report(const StoredCase& stored) {
  const Json entry = {{"name", stored.planned.label()},
                      {"run_name", stored.planned.label()},
                      {"run_type", "iteration"},
                      {"error_occurred", true},
                      {"error_message", stored.reason}};
  return {{"context", {{"date", stored.date}, {"host_name", stored.origin.machine.host}}},
          {"benchmarks", Json::array({entry})}};
}

Json aggregate_row(const Json& rows, const StoredCase& stored, bool is_median) {
  const std::string statistic = is_median ? "median" : "cv";
  Json row = rows.front();
  row.erase("repetition_index");
  row["name"] = stored.planned.label() + "_" + statistic;
  row["run_type"] = "aggregate";
  row["aggregate_name"] = statistic;
  row["aggregate_unit"] = is_median ? "time" : "percentage";
  row["iterations"] = rows.size();
  for (const auto& [phase, timing] : stored.timings) {
    if (phase == "total") row["real_time"] = is_median ? 1e3 * timing.median : timing.spread;
    if (row.contains(phase)) row[phase] = is_median ? timing.median : timing.spread;
  }
  std::vector<double> cpu_times;
  for (const Json& each : rows) cpu_times.push_back(each.at("cpu_time"));
  row["cpu_time"] = is_median ? median(cpu_times) : statistics::coefficient_of_variation(cpu_times);
  return row;
}

}  // namespace

Json repetition_rows(const Json& report, const StoredCase& stored) {
  Json rows = Json::array();
  for (const Json& row : report.at("benchmarks")) {
    if (row.at("run_type") == "iteration" && row.at("cpu_time").is_number()) rows.push_back(row);
  }
  std::size_t repetitions = 0;
  for (const Round& round : stored.rounds) repetitions += round.repetitions.size();
  if (rows.size() != repetitions) throw std::runtime_error("its benchmarks do not match its runs");
  return {{"context", report.at("context")}, {"benchmarks", std::move(rows)}};
}

Json benchmark_json(Json report, const StoredCase& stored) {
  if (report.is_null()) return untimed_report(stored);
  Json& rows = report.at("benchmarks");
  for (std::size_t index = 0; index < rows.size(); ++index) {
    rows[index]["name"] = rows[index]["run_name"] = stored.planned.label();
    rows[index]["repetitions"] = rows.size();
    rows[index]["repetition_index"] = index;
  }
  const Json aggregates = {aggregate_row(rows, stored, true), aggregate_row(rows, stored, false)};
  rows.insert(rows.end(), aggregates.begin(), aggregates.end());
  return report;
}

}  // namespace penta
