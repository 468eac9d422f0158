#pragma once

/// The side of a results folder that a sweep sees. Every file is written whole or not at all, and
/// none is ever added to, so sweeps can share the folder without a lock.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/plans/plan.hpp"
#include "bench/results/record.hpp"

namespace penta {

inline constexpr const char* plans_folder = "plans";
inline constexpr const char* cases_folder = "cases";
inline constexpr const char* peaks_folder = "peaks";
inline constexpr const char* outputs_folder = "outputs";

template <class Value>
struct Found {
  std::optional<Value> value;
  std::string damage;  ///< names a file that is there, but of no use
};

/// Writing throws ResourceError if the disk refuses.
class Store {
 public:
  /// `threads` is the count that "all" stands for. Nothing is written yet.
  Store(std::filesystem::path folder, Origin origin, int threads);

  [[nodiscard]] const Origin& origin() const { return origin_; }

  /// Lists the cases of all shards, so that a report can tell which are missing.
  void save_plan(const Plan& plan) const;

  /// What this origin stored for the task, unless the case failed, or the task now asks for other
  /// rounds than those. It may have fewer than the task asks for.
  [[nodiscard]] Found<Record> find(const Task& task) const;
  void save(const Record& record) const;

  /// Stores a copy under a name that follows from its contents, and returns that name.
  [[nodiscard]] std::filesystem::path save_output(const std::filesystem::path& file) const;

  [[nodiscard]] Found<std::vector<Peak>> find_peaks() const;
  void save_peaks(const std::vector<Peak>& peaks) const;

 private:
  [[nodiscard]] std::filesystem::path case_path(const PlannedCase& planned) const;
  [[nodiscard]] std::filesystem::path peaks_path() const;

  std::filesystem::path folder_;
  Origin origin_;
  int threads_;
};

}  // namespace penta
