#pragma once

/// Turns a sweep's results into a document.

#include <string>
#include <vector>

#include "bench/results/results.hpp"
#include "document/content.hpp"
#include "harness/registry.hpp"
#include "harness/section.hpp"

namespace penta::report {

struct Options {
  std::string title = {};  ///< empty for the report's own
  std::string author = {};
  Document notes = {};                      ///< the user's own words, which follow the findings
  std::vector<std::string> workloads = {};  ///< empty for all
  std::string exercise = {};                ///< the one to answer, whichever plans were run
  bool newest_only = false;                 ///< see Systems
};

struct Report {
  FrontMatter front;
  Document document;
  std::vector<std::string> warnings;  ///< the document holds those about its numbers too
};

/// The results of one exercise's plan give its answers, and any others the general report. Throws
/// InputError for an unknown exercise, or a workload that the results lack.
Report make_report(const Registry& registry, Results results, const Options& options = {});

struct WorkloadExercise {
  std::string workload;
  Exercise exercise;
};

std::vector<WorkloadExercise> exercises_of(const Registry& registry);

/// Throws InputError, listing the exercises, for an unknown name.
WorkloadExercise find_exercise(const Registry& registry, const std::string& name);

}  // namespace penta::report
