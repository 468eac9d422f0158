#include "bench/results/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/results/benchmark_json.hpp"
#include "io/digest.hpp"
#include "io/files.hpp"

namespace penta {
namespace {

void write_in_new_folder(const std::filesystem::path& path, std::string_view contents) {
  make_folders(path.parent_path());
  write_file(path, contents);
}

bool satisfies(const Record& record, const Task& task) {
  if (record.inputs != task.inputs) return false;
  if (record.stored.too_slow) return record.policy.time_limit >= task.policy.time_limit;
  const auto is_long_enough = [&](const Round& round) {
    return std::ssize(round.repetitions) >= task.policy.repetitions;
  };
  return record.stored.status == Status::passed && record.policy.min_time >= task.policy.min_time &&
         record.policy.cold_cache == task.policy.cold_cache &&
         std::ranges::all_of(record.stored.rounds, is_long_enough);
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

Found<Record> Store::find(const Task& task) const {
  const std::filesystem::path path = case_path(task.planned);
  Found<Record> found;
  if (!exists(path)) return found;
  Record record;
  found.damage = damage_in(path, [&] {
    const Json file = read_stored(path);
    record = record_of(file);
    if (record.stored.outcome) record.report = repetition_rows(file, record.stored);
    if (record.stored.planned.id != task.planned.id || record.stored.origin.id != origin_.id) {
      throw std::runtime_error("it holds another case");
    }
  });
  if (!found.damage.empty() || !satisfies(record, task)) return found;
  if (!task.planned.keep.empty() && !record.stored.too_slow) {
    const std::filesystem::path kept = folder_ / outputs_folder / record.stored.output;
    found.damage = damage_in(kept, [&] { check_kept_file(kept); });
  }
  if (found.damage.empty()) found.value = std::move(record);
  return found;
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

Found<std::vector<Peak>> Store::find_peaks() const {
  const std::filesystem::path path = peaks_path();
  Found<std::vector<Peak>> found;
  if (!exists(path)) return found;
  found.damage = damage_in(path, [&] { found.value = peaks_of(read_stored(path)).peaks; });
  return found;
}

void Store::save_peaks(const std::vector<Peak>& peaks) const {
  write_in_new_folder(peaks_path(), json_line(file_of(StoredPeaks{origin_, threads_, peaks})));
}

}  // namespace penta
