#pragma once

/// What a workload's report.cpp plugs into.
///
/// Every workload gets tables of times, speedups and scaling, curves against size, ratios to its
/// peers, and observations. To add to those, or to answer an exercise, define
/// `void penta::NAME::write_section(Section& section)`.

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/content.hpp"
#include "harness/section/bounds.hpp"
#include "harness/section/layouts.hpp"
#include "harness/section/runs.hpp"
#include "harness/workload.hpp"

namespace penta {

class Section;

/// A built-in plan whose report answers a set of questions, and holds nothing else.
struct Exercise {
  std::string plan;
  std::string title;
  std::string task;  ///< a sentence or two that open the report
  void (*answer)(Section& section) = nullptr;
};

/// What the general parts of a report need to know of a workload.
struct ReportTraits {
  /// What to call a phase beside other workloads', such as "Cholesky".
  std::function<std::string(report::Run, const std::string& phase)> title = {};
  std::vector<std::string> tensor_core_variants = {};  ///< FMA units are the others' peak
  std::vector<std::string> more_phases = {};           ///< shown and compared, beside the main one
  std::vector<std::string> baselines = {};  ///< own variants that `tuned` is compared with
  std::function<bool(report::Run)> incomparable = {};  ///< runs that do other work
  std::vector<std::string> errors = {};  ///< keys of its result to compare with a peer's
  std::vector<Exercise> exercises = {};
};

/// A document to write, and the runs to write it from.
class Section : public report::Document {
 public:
  Section(Description description, report::Runs runs)
      : description_(std::move(description)), runs_(std::move(runs)) {}

  [[nodiscard]] const Description& description() const { return description_; }

  /// Every passed case, ordered by problem, back end, threads, variant and block.
  [[nodiscard]] const report::Runs& runs() const { return runs_; }

  [[nodiscard]] bool uses_tensor_cores(report::Run run) const {
    return run != nullptr && std::ranges::count(traits.tensor_core_variants, run->variant.name) > 0;
  }

  /// The peak that bounds a phase of this run.
  [[nodiscard]] report::Roof roof(report::Run run, const std::string& phase) const {
    return roof_of(run, phase, uses_tensor_cores(run));
  }

  using Document::heading;
  void heading(std::string text) { heading(1, std::move(text)); }

  /// Adds a sentence() to the answers that open an exercise's report.
  void answer(std::string_view pattern, report::Quotes quotes = {}) {
    answers.items.push_back(report::sentence(pattern, quotes));
  }

  /// The command of a run, and what it printed.
  void show_transcript(report::Run run) {
    if (run != nullptr) add(report::Commands{run->transcript});
  }

  /// Puts the instructions here, in place of a chapter at the end of the report.
  void add_instructions() { append(std::exchange(instructions, {})); }

  ReportTraits traits;
  report::Bullets answers;
  report::Document instructions;  ///< how to build and run an exercise

 private:
  Description description_;
  report::Runs runs_;
};

}  // namespace penta
