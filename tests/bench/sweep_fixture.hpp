#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <sstream>

#include "bench/results/results.hpp"
#include "bench/running/sweep.hpp"
#include "io/files.hpp"
#include "tests/bench/nap.hpp"

namespace penta::test {

inline std::vector<std::filesystem::path> case_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  if (!exists(folder / "cases")) return files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "cases")) {
    if (entry.path().extension() == ".json" && entry.path().filename().string()[0] != '.') {
      files.push_back(entry.path());
    }
  }
  return files;
}

/// A host back end of this build.
inline std::string host_backend() { return std::string(name_of(built_backends().front())); }

/// Sweeps the workload of nap.hpp into a fresh folder.
class Sweeps : public testing::Test {
 protected:
  /// `entries` follows the lines that name the workload and a back end.
  [[nodiscard]] Plan plan_of(const std::string& entries) const {
    const std::filesystem::path file = folder_.path() / "naps.toml";
    write_file(
        file, "workload = 'nap'\nbackends = '" + host_backend() + "'\nmin_time = 1e-4\n" + entries);
    return load_plan(nap_registry(), file);
  }

  SweepSummary sweep(const std::string& entries) {
    std::ostringstream out;
    const SweepSummary summary = run_sweep(nap_registry(), plan_of(entries), settings_, out);
    log_ = out.str();
    return summary;
  }

  [[nodiscard]] Results results() const { return load_results({settings_.folder}); }

  /// That of the first case.
  [[nodiscard]] Json case_file() const {
    return Json::parse(read_file(case_files(settings_.folder).at(0)));
  }

  /// Changes its `penta` object.
  void edit_case(const std::function<void(Json&)>& edit) const {
    Json file = case_file();
    edit(file.at("penta"));
    write_file(case_files(settings_.folder).at(0), file.dump());
  }

  TemporaryFolder folder_;
  SweepSettings settings_ = {
      .folder = folder_.path() / "my results",
      .worker = {std::filesystem::canonical("/proc/self/exe").replace_filename("nap_worker")},
      .measure_peaks = false,
      .extra_time = 0};
  std::string log_;
};

}  // namespace penta::test
