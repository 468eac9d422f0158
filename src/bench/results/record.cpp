#include "bench/results/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "bench/machine/json_fields.hpp"
#include "bench/results/benchmark_json.hpp"
#include "bench/results/stored_outcome.hpp"
#include "bench/results/timings.hpp"
#include "io/digest.hpp"
#include "io/files.hpp"

namespace penta {
namespace {

/// No timer is good for more digits, and they would make up a third of the file.
void keep_six_digits(Json& json) {
  if (json.is_number_float()) json = std::stod(fmt::format("{:.6g}", json.get<double>()));
  if (!json.is_structured()) return;
  for (Json& member : json) keep_six_digits(member);
}

/// Splits the outcome's `runs` up.
std::vector<Round> rounds_of(const Json& stored) {
  const std::vector<PhaseSeconds> repetitions = repetitions_of(stored.at("outcome"));
  std::vector<Round> rounds;
  auto next = repetitions.begin();
  for (const Json& listed : stored.at("rounds")) {
    const auto count = listed.at("repetitions").get<std::ptrdiff_t>();
    if (count < 1 || count > repetitions.end() - next) break;
    Round& round = rounds.emplace_back();
    round.repetitions.assign(next, next + count);
    listed.get_to(round.conditions);
    const std::vector<double>& waits = round.conditions.cpu_waits;
    if (!waits.empty() && std::ssize(waits) != count) break;
    next += count;
  }
  if (next != repetitions.end()) throw std::runtime_error("its rounds do not match its runs");
  return rounds;
}

}  // namespace

const std::string& Origin::gpu() const {
  static const std::string none;
  return machine.gpus.empty() ? none : machine.gpus.front().name;
}

int Origin::gpu_ordinal() const { return machine.gpus.empty() ? 0 : machine.gpus.front().ordinal; }

bool StoredCase::has_flag(std::string_view name) const {
  return std::ranges::find(flags, name, &Flag::name) != flags.end();
}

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
  Origin origin;
  origin.machine_name = name.empty() ? machine.host : name;
  origin.machine = machine;
  origin.id = digest(fmt::format("{}\n{}\n{}\n{}\n{}", origin.machine_name, origin.cpu(),
                                 origin.gpu(), origin.gpu_ordinal(), binary_digest));
  return origin;
}

Origin origin_of_binary(const Machine& machine, const std::string& name,
                        const std::filesystem::path& binary) {
  return origin_of(machine, name, digest(read_file(binary)));
}

std::string damage_in(const std::filesystem::path& path, const std::function<void()>& read) {
  try {
    read();
    return {};
  } catch (const LaterFormat&) {
    throw;
  } catch (const std::exception& error) {
    // The JSON library starts its messages with a code in brackets, and may quote any bytes.
    std::string cause = error.what();
    if (cause.starts_with('[')) cause.erase(0, cause.find(' ') + 1);
    cause.erase(std::min(cause.find("; last read"), cause.size()));
    return fmt::format("{} is damaged ({})", path.string(), cause);
  }
}

void check_kept_file(const std::filesystem::path& path) {
  if (!is_regular_file(path)) throw std::runtime_error("it is missing");
  if (digest(read_file(path)) != path.stem()) throw std::runtime_error("its contents have changed");
}

Json read_stored(const std::filesystem::path& path) {
  std::ifstream stream(path);
  Json file = Json::parse(stream);
  const Json& format = file.at("penta").at("format");
  if (!format.is_number_unsigned() || format == 0) throw std::runtime_error("it names no format");
  if (format > results_format) {
    throw LaterFormat(
        fmt::format("{} is in format {}, and this penta reads up to {}; use a later one",
                    path.string(), format.dump(), results_format));
  }
  migrate(file.at("penta"));
  return file;
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json file_of(const Record& record) {
  const StoredCase& stored = record.stored;
  Json file = benchmark_json(record.report, stored);
  keep_six_digits(file);
  Json outcome = record.outcome;
  for (const char* key : {"seconds", "rate", "runs"}) {
    if (outcome.contains(key)) keep_six_digits(outcome[key]);
  }
  Json flags = Json::object();
  for (const Flag& flag : stored.flags) flags[flag.name] = flag.text;
  Json rounds = Json::array();
  for (const Round& round : stored.rounds) {
    rounds.emplace_back(round.conditions)["repetitions"] = round.repetitions.size();
  }
  keep_six_digits(rounds);
  file["penta"] = {{"format", results_format},
                   {"plan", stored.plan},
                   {"case", stored.planned},
                   {"pace", record.policy},
                   {"inputs", record.inputs},
                   {"date", stored.date},
                   {"status", name_of(stored.status)},
                   {"reason", stored.reason},
                   {"too_slow", record.stored.too_slow},
                   {"flags", flags},
                   {"outcome", outcome},
                   {"rounds", rounds},
                   {"output", stored.output.string()},
                   {"origin", stored.origin}};
  return file;
}

// Member by member: when an initialiser throws, GCC 12 destroys the nested aggregates of a braced
// list twice.
Record record_of(const Json& file) {
  const Json& json = file.at("penta");
  Record record;
  json.at("pace").get_to(record.policy);
  json.at("inputs").get_to(record.inputs);
  json.at("too_slow").get_to(record.stored.too_slow);
  record.outcome = json.at("outcome");

  StoredCase& stored = record.stored;
  json.at("case").get_to(stored.planned);
  json.at("plan").get_to(stored.plan);
  json.at("origin").get_to(stored.origin);
  json.at("date").get_to(stored.date);
  stored.cold_cache = record.policy.cold_cache;
  stored.time_limit = record.policy.time_limit;
  stored.reads_files = !record.inputs.empty();
  stored.status = status_named(json.at("status"));
  if (record.stored.too_slow && stored.status != Status::skipped) {
    throw std::runtime_error("it is too slow, but was not skipped");
  }
  json.at("reason").get_to(stored.reason);
  stored.output = std::filesystem::path(json.at("output").get<std::string>()).filename();
  for (const auto& [name, text] : json.at("flags").get_ref<const Json::object_t&>()) {
    stored.flags.push_back({name});
    text.get_to(stored.flags.back().text);
  }
  if (stored.status == Status::passed || !record.outcome.empty()) {
    stored.outcome = outcome_of(record.outcome);
    stored.rounds = rounds_of(json);
    stored.timings = timings_of(stored.rounds);
  }
  return record;
}

Json file_of(const StoredPeaks& peaks) {
  return {{"penta",
           {{"format", results_format},
            {"origin", peaks.origin},
            {"threads", peaks.threads},
            {"peaks", peaks.peaks}}}};
}

StoredPeaks peaks_of(const Json& file) {
  const Json& json = file.at("penta");
  StoredPeaks peaks;
  json.at("origin").get_to(peaks.origin);
  json.at("threads").get_to(peaks.threads);
  json.at("peaks").get_to(peaks.peaks);
  if (peaks.threads < 1 || peaks.peaks.empty()) throw std::runtime_error("it holds no peaks");
  return peaks;
}

PENTA_JSON_FIELDS(TimingPolicy, repetitions, min_time, time_limit, rounds, cold_cache)

void to_json(Json& json, const TimingPolicy& policy) { json = fields_to_json(policy); }
void from_json(const Json& json, TimingPolicy& policy) { read_fields(json, policy); }

void to_json(Json& json, const Origin& origin) {
  json = {{"id", origin.id}, {"name", origin.machine_name}, {"machine", origin.machine}};
}

void from_json(const Json& json, Origin& origin) {
  json.at("id").get_to(origin.id);
  json.at("name").get_to(origin.machine_name);
  json.at("machine").get_to(origin.machine);
}

}  // namespace penta
