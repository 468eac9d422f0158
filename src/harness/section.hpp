#pragma once

/// A workload's chapter of a report.
///
/// Every workload gets tables of times, speedups and scaling, curves against size, ratios to its
/// peers, and observations. To add to those, put a report.cpp in its folder that defines
/// `void penta::NAME::write_section(Section& section)`.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "document/content.hpp"
#include "harness/section/layouts.hpp"
#include "harness/section/measurement.hpp"
#include "harness/workload.hpp"

namespace penta {

class Section {
 public:
  /// What the parts that every workload gets need to know of this one.
  struct Traits {
    bool tensor_cores = false;  ///< whether they, and not FMA units, are its peak on a GPU
    /// What to call a phase beside other workloads', such as "Cholesky".
    std::function<std::string(report::Run, const std::string& phase)> title = {};
    std::vector<std::string> more_phases = {};  ///< shown and compared, beside the main one
    std::vector<std::string> rivals = {};       ///< own variants that `tuned` is held against
    std::vector<std::string> apart = {};   ///< variants whose work is another, so never compared
    std::vector<std::string> errors = {};  ///< keys of its result to hold against a peer's
  };

  Section(Description description, report::Runs runs)
      : description_(std::move(description)), runs_(std::move(runs)) {}

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] const std::string& main_phase() const { return description_.main_phase; }

  /// Every passed case, ordered by problem, back end, threads, variant and block.
  [[nodiscard]] const report::Runs& runs() const { return runs_; }

  /// The runs that may be held against each other: all but the variants set apart.
  [[nodiscard]] report::Runs comparable() const;

  /// The runs of `tuned` or, where there are none, of the highest variant that has any.
  [[nodiscard]] report::Runs top_rung() const;

  /// The main phase, then those that the traits add.
  [[nodiscard]] std::vector<std::string> shown_phases() const;
  /// Those of them that are one kernel: not the total, unless that is the main phase.
  [[nodiscard]] std::vector<std::string> kernel_phases() const;

  [[nodiscard]] std::string title_of(report::Run run, const std::string& phase) const;

  /// The fastest one-core run of the same problem, in any comparable variant.
  [[nodiscard]] report::Run fastest_on_one_core(report::Run run, const std::string& phase) const;

  void heading(std::string text) { document_.heading(2, std::move(text)); }
  void add(report::Content content) { document_.add(std::move(content)); }
  /// A sentence for the chapter's list of observations. It must be computed from the runs.
  void observe(std::string text) { observations_.push_back(std::move(text)); }

  [[nodiscard]] const report::Document& document() const { return document_; }
  [[nodiscard]] const std::vector<std::string>& observations() const { return observations_; }

  Traits traits;

 private:
  Description description_;
  report::Runs runs_;
  report::Document document_;
  std::vector<std::string> observations_;
};

}  // namespace penta
