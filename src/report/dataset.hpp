#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "bench/results/results.hpp"
#include "harness/registry.hpp"
#include "harness/section.hpp"

namespace penta::report {

/// A sweep's results sorted by workload, with what each workload wrote about its own.
class Dataset {
 public:
  /// Keeps a reference to `results`.
  Dataset(const Registry& registry, const Results& results);
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;

  [[nodiscard]] const Results& results() const { return results_; }

  /// For each workload with a passed case, in the registry's order.
  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }

  /// The newest result of each case on each model of CPU or GPU, whatever its status.
  [[nodiscard]] const std::vector<const StoredCase*>& cases() const { return cases_; }

  /// The letters of the CPU models, if there are several, and likewise of the GPU models.
  [[nodiscard]] const std::map<std::string, std::string>& letters() const { return letters_; }

  /// The plans that were run and are built in.
  [[nodiscard]] const std::vector<std::string>& built_in_plans() const { return built_in_plans_; }

 private:
  void add_section(const Registration* registration, const std::string& name);

  const Results& results_;
  std::vector<const StoredCase*> cases_;
  std::map<std::string, std::string> letters_;
  std::vector<std::string> built_in_plans_;
  std::deque<Measurement> measurements_;
  std::vector<Section> sections_;
};

/// The model of the CPU or GPU that ran it.
const std::string& hardware_of(const StoredCase& stored);

/// A case in a few words: "matmul tuned on cuda, size 1024, block 16x16".
std::string describe_case(const PlannedCase& planned);

}  // namespace penta::report
