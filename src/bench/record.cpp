#include "bench/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

namespace penta {
namespace {

Timing timing_of(const std::vector<double>& repetitions) {
  std::vector<double> sorted = repetitions;
  std::ranges::sort(sorted);
  const std::size_t count = sorted.size();
  Timing timing{repetitions, (sorted.at((count - 1) / 2) + sorted.at(count / 2)) / 2};
  const double mean = std::reduce(sorted.begin(), sorted.end()) / static_cast<double>(count);
  double squares = 0;
  for (const double time : sorted) squares += (time - mean) * (time - mean);
  if (count > 1 && mean > 0) {
    timing.spread = std::sqrt(squares / static_cast<double>(count - 1)) / mean;
  }
  return timing;
}

/// No timer is good for more digits, and they would make up a third of the file.
void keep_six_digits(Json& json) {
  if (json.is_number_float()) json = std::stod(fmt::format("{:.6g}", json.get<double>()));
  if (!json.is_structured()) return;
  for (Json& member : json) keep_six_digits(member);
}

Json untimed_report(const StoredCase& stored) {
  const Json entry = {{"name", stored.planned.label()},
                      {"run_name", stored.planned.label()},
                      {"run_type", "iteration"},
                      {"error_occurred", true},
                      {"error_message", stored.reason}};
  return {{"context", {{"date", stored.date}, {"host_name", stored.origin.host}}},
          {"benchmarks", Json::array({entry})}};
}

void name_the_facts(Origin& origin) {
  const auto machine = origin.machine.get<Machine>();
  origin.host = machine.host;
  origin.cpu = machine.cpu.model;
  origin.gpu = machine.gpus.empty() ? "" : machine.gpus.front().name;
  origin.version = machine.build.version;
  origin.commit = machine.build.commit;
  origin.compiler = machine.build.compiler;
  origin.kokkos_version = machine.build.kokkos_version;
}

}  // namespace

std::string_view name_of(Status status) {
  if (status == Status::passed) return "passed";
  return status == Status::failed ? "failed" : "skipped";
}

Status status_named(const std::string& name) {
  for (const Status status : {Status::passed, Status::failed, Status::skipped}) {
    if (name_of(status) == name) return status;
  }
  throw std::runtime_error(fmt::format("unknown status '{}'", name));
}

Origin origin_of(const Machine& machine, const std::string& name,
                 const std::string& binary_digest) {
  Origin origin{.machine_name = name.empty() ? machine.host : name, .machine = machine};
  name_the_facts(origin);
  origin.id = digest(
      fmt::format("{}\n{}\n{}\n{}", origin.machine_name, origin.cpu, origin.gpu, binary_digest));
  return origin;
}

std::map<std::string, Timing> timings_of(const Json& outcome) {
  if (outcome.empty()) return {};
  std::map<std::string, std::vector<double>> times;
  for (const Json& run : outcome.at("runs")) {
    for (const auto& phase : run.items()) times[phase.key()].push_back(phase.value());
  }
  std::map<std::string, Timing> timings;
  for (const auto& [phase, repetitions] : times) timings[phase] = timing_of(repetitions);
  return timings;
}

Json read_stored(const std::filesystem::path& path) {
  std::ifstream file(path);
  Json stored = std::move(Json::parse(file).at("penta"));
  if (const int format = stored.at("format"); format > results_format) {
    throw InputError(
        fmt::format("{} is in format {}, and this penta reads up to {}; use a later one",
                    path.string(), format, results_format));
  }
  return stored;
}

Json file_of(const Record& record) {
  const StoredCase& stored = record.stored;
  Json file = record.report.is_null() ? untimed_report(stored) : record.report;
  keep_six_digits(file);
  Json outcome = stored.outcome;
  for (const char* key : {"seconds", "rate", "runs"}) {
    if (outcome.contains(key)) keep_six_digits(outcome[key]);
  }
  Json flags = Json::object();
  for (const Flag& flag : stored.flags) flags[flag.name] = flag.text;
  file["penta"] = {{"format", results_format},
                   {"plan", stored.plan},
                   {"case", stored.planned},
                   {"pace", record.pace},
                   {"inputs", record.inputs},
                   {"date", stored.date},
                   {"status", name_of(stored.status)},
                   {"reason", stored.reason},
                   {"too_slow", record.too_slow},
                   {"flags", flags},
                   {"outcome", outcome},
                   {"output", stored.output.string()},
                   {"origin", stored.origin}};
  return file;
}

Record record_of(const Json& stored) {
  Record record{
      .stored = {.planned = stored.at("case"),
                 .plan = stored.at("plan"),
                 .origin = stored.at("origin"),
                 .date = stored.at("date"),
                 .status = status_named(stored.at("status")),
                 .reason = stored.at("reason"),
                 .outcome = stored.at("outcome"),
                 .timings = timings_of(stored.at("outcome")),
                 .output =
                     std::filesystem::path(stored.at("output").get<std::string>()).filename()},
      .pace = stored.at("pace"),
      .inputs = stored.at("inputs"),
      .too_slow = stored.at("too_slow")};
  for (const auto& flag : stored.at("flags").items()) {
    record.stored.flags.push_back({flag.key(), flag.value()});
  }
  if (record.stored.status == Status::passed && !record.stored.timings.contains("total")) {
    throw std::runtime_error("a passed case has no timings");
  }
  return record;
}

void to_json(Json& json, const TimingPolicy& pace) {
  json = {{"repetitions", pace.repetitions},
          {"min_time", pace.min_time},
          {"time_limit", pace.time_limit}};
}

void from_json(const Json& json, TimingPolicy& pace) {
  pace = {json.at("repetitions"), json.at("min_time"), json.at("time_limit")};
}

void to_json(Json& json, const Origin& origin) {
  json = {{"id", origin.id}, {"name", origin.machine_name}, {"machine", origin.machine}};
}

void from_json(const Json& json, Origin& origin) {
  origin = {.id = json.at("id"), .machine_name = json.at("name"), .machine = json.at("machine")};
  name_the_facts(origin);
}

}  // namespace penta
