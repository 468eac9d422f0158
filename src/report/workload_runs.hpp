#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/section.hpp"

namespace penta::report {

/// A workload's runs, its own section, and the baselines of each run.
class WorkloadRuns {
 public:
  explicit WorkloadRuns(Section section);

  [[nodiscard]] const Section& section() const { return section_; }
  [[nodiscard]] const Description& description() const { return section_.description(); }
  [[nodiscard]] const std::string& name() const { return description().name; }
  [[nodiscard]] const std::string& main_phase() const { return description().main_phase; }
  [[nodiscard]] const Runs& runs() const { return section_.runs(); }
  [[nodiscard]] Roof roof(Run run, const std::string& phase) const {
    return section_.roof(run, phase);
  }

  /// The runs of the variants that do the same work.
  [[nodiscard]] const Runs& comparable() const { return comparable_; }
  /// The runs of `tuned` or, where there are none, of the highest variant that has any.
  [[nodiscard]] const Runs& top_rung() const { return top_rung_; }
  /// The comparable runs of the same problem.
  [[nodiscard]] const Runs& same_problem(Run run) const { return problem_solved_by(run).runs; }

  /// The phase by which variants are ranked: `compute` if there is one, or else the main one.
  [[nodiscard]] std::string ladder_phase() const;
  /// The main phase, then those that the traits add.
  [[nodiscard]] std::vector<std::string> shown_phases() const;
  /// Those of them that are one kernel: not the total, unless that is the main phase.
  [[nodiscard]] std::vector<std::string> kernel_phases() const;
  [[nodiscard]] std::string title_of(Run run, const std::string& phase) const;

  /// The same variant and problem on Serial, or on one OpenMP thread where Serial was not run.
  [[nodiscard]] Run on_serial(Run run) const;
  /// The same variant and problem on the most OpenMP threads. A single team has no such run.
  [[nodiscard]] Run on_all_cores(Run run) const;
  /// The fastest run of each peer on the same problem and in the same place. A run with a forced
  /// kernel meets peers that were forced likewise, or failing that, those left alone.
  [[nodiscard]] Runs peers_of(Run run) const;

 private:
  struct Problem {
    Runs runs;
    Runs peers;
  };

  [[nodiscard]] const Problem& problem_solved_by(Run run) const;
  [[nodiscard]] Runs same_code_on_host(Run run) const;

  Section section_;
  Runs comparable_;
  Runs top_rung_;
  std::map<std::string, Problem> problems_;
};

/// "the kernel phase", with the parts of one that is a sum.
std::string describe_phase(const std::string& phase);

}  // namespace penta::report
