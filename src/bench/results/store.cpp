#include "bench/results/store.hpp"

#include <fmt/format.h>

#include "io/files.hpp"

namespace penta {
namespace {

void write_in_new_folder(const std::filesystem::path& path, std::string_view contents) {
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (error) {
    throw ResourceError(
        fmt::format("cannot make the folder {}: {}", path.parent_path().string(), error.message()));
  }
  write_file(path, contents);
}

bool satisfies(const Record& record, const Task& task) {
  if (record.inputs != task.inputs) return false;
  if (record.too_slow) return record.policy.time_limit >= task.policy.time_limit;
  return record.stored.status == Status::passed && record.policy.min_time >= task.policy.min_time &&
         std::ssize(record.stored.timings.at("total").repetitions) >= task.policy.repetitions;
}

}  // namespace

Store::Store(std::filesystem::path folder, Origin origin, int threads)
    : folder_(std::move(folder)), origin_(std::move(origin)), threads_(threads) {}

std::filesystem::path Store::case_path(const PlannedCase& planned) const {
  const std::string suffix = planned.threads == 0 ? fmt::format("-t{}", threads_) : "";
  return folder_ / cases_folder / origin_.id / (planned.id + suffix + ".json");
}

std::filesystem::path Store::peaks_path() const {
  return folder_ / peaks_folder / fmt::format("{}-t{}.json", origin_.id, threads_);
}

void Store::save_plan(const Plan& plan) const {
  Json cases = Json::array();
  for (const Task& task : plan.tasks) {
    Json listed = task.planned;
    if (!task.obstacle.empty()) listed["skipped"] = task.obstacle;
    cases.push_back(std::move(listed));
  }
  const Json stored = {
      {"format", results_format}, {"plan", plan.name}, {"origin", origin_}, {"cases", cases}};
  write_in_new_folder(folder_ / plans_folder / fmt::format("{}-{}.json", plan.name, plan.id),
                      json_line({{"penta", stored}}));
}

std::optional<Record> Store::reusable(const Task& task) const {
  try {
    Record record = record_of(read_stored(case_path(task.planned)));
    const std::filesystem::path& output = record.stored.output;
    const bool is_whole = output.empty() || exists(folder_ / outputs_folder / output);
    if (is_whole && record.stored.origin.id == origin_.id && satisfies(record, task)) return record;
    return {};
  } catch (const LaterFormat&) {
    throw;
  } catch (const std::exception&) {
    return {};  // absent or damaged
  }
}

void Store::save(const Record& record) const {
  write_in_new_folder(case_path(record.stored.planned), json_line(file_of(record)));
}

std::filesystem::path Store::save_output(const std::filesystem::path& file) const {
  const std::string contents = read_file(file);
  std::filesystem::path name = digest(contents) + file.extension().string();
  write_in_new_folder(folder_ / outputs_folder / name, contents);
  return name;
}

bool Store::has_peaks() const { return exists(peaks_path()); }

void Store::save_peaks(const std::vector<Peak>& peaks) const {
  write_in_new_folder(peaks_path(), json_line(file_of(StoredPeaks{origin_, threads_, peaks})));
}

}  // namespace penta
