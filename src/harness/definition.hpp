#pragma once

/// A workload is a Problem, an Answer, and the few functions of a Definition. make_workload() turns
/// them into what commands, sweeps and reports run.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <penta/error.hpp>

#include "harness/outcome.hpp"
#include "harness/solver.hpp"
#include "harness/workload.hpp"

namespace penta {

/// A Problem has a member `precision`.
template <class Problem, class Answer>
struct Definition {
  Description description;
  std::vector<VariantOf<Problem, Answer>> variants;  ///< its rungs, lowest first

  /// See Workload::estimate().
  Estimate (*estimate)(const Request&);

  /// Reads or generates the input, once it is known to fit in memory.
  Problem (*read_problem)(const Request&);

  /// The checks of every run, by independent means. They may note in the answer what they measured.
  std::vector<Check> (*check)(const Request&, const Problem&, Answer&);

  /// For `--verify full`, after `check`.
  Check (*compare)(const Problem&, const Answer&, const Answer& reference);

  /// After `check`.
  Summary (*describe)(const Request&, const Problem&, const Answer&);

  /// The rest are optional. This one writes `--out`, if that is given and the checks passed.
  void (*write_output)(const Request&, const Problem&, const Answer&) = nullptr;

  /// Where the work depends on a file or on the answer, which `estimate` does not see.
  PhaseWork (*work)(const Request&, const Problem&, const Answer&) = nullptr;

  /// Where `--verify full` should solve a more exact problem than the variant did.
  Problem (*reference_problem)(const Problem&) = nullptr;
};

/// A Definition::reference_problem that compares every precision with a reference in f64.
template <class Problem>
Problem in_double(const Problem& problem) {
  Problem exact = problem;
  exact.precision = Precision::f64;
  return exact;
}

/// The Case of every workload.
template <class Problem, class Answer>
class CaseOf final : public Case {
 public:
  CaseOf(const Definition<Problem, Answer>& definition, Request request)
      : definition_(definition),
        request_(std::move(request)),
        problem_(definition.read_problem(request_)),
        solver_(set_up(request_, problem_)) {}

  void run(Stopwatch& stopwatch) override { answer_ = solver_.run(stopwatch); }

  std::vector<Check> check() override {
    std::vector<Check> checks = definition_.check(request_, problem_, answer_);
    if (!request_.verify_full) return checks;
    checks.push_back(definition_.reference_problem
                         ? compare_with_reference(definition_.reference_problem(problem_))
                         : compare_with_reference(problem_));
    return checks;
  }

  void describe(Json& params, Json& result, Remarks& remarks) override {
    Summary summary = definition_.describe(request_, problem_, answer_);
    params = std::move(summary.params);
    result = std::move(summary.result);
    remarks = std::move(summary.remarks);
    if (!solver_.library.empty()) {
      params["library"] = solver_.library;
      remarks.lines.emplace_back("library", solver_.library);
    }
    for (const std::string& warning : solver_.warnings) remarks.warnings.push_back(warning);
  }

  void write_outputs() override {
    if (!definition_.write_output || !request_.arguments.given("out")) return;
    definition_.write_output(request_, problem_, answer_);
  }

  [[nodiscard]] Precision precision() const override { return problem_.precision; }
  [[nodiscard]] std::optional<Launch> launch() const override { return solver_.launch; }
  [[nodiscard]] PhaseWork work() const override {
    if (definition_.work) return definition_.work(request_, problem_, answer_);
    return definition_.estimate(request_).work;
  }

 private:
  [[nodiscard]] SolverOf<Answer> set_up(const Request& request, const Problem& problem) const {
    for (const auto& variant : definition_.variants) {
      if (variant.info.name == request.variant) return variant.set_up(request, problem);
    }
    throw InputError("unknown variant '" + request.variant + "'");
  }

  [[nodiscard]] Check compare_with_reference(const Problem& problem) const {
    const Variant& first = definition_.variants.front().info;
    if (first.role != Role::reference) throw InputError("--verify full needs a reference variant");
    const SolverOf<Answer> reference = set_up(reference_request(request_, first), problem);
    Stopwatch untimed;
    return definition_.compare(problem_, answer_, reference.run(untimed));
  }

  const Definition<Problem, Answer>& definition_;
  Request request_;
  Problem problem_;
  SolverOf<Answer> solver_;
  Answer answer_ = {};
};

template <class Problem, class Answer>
class WorkloadOf final : public Workload {
 public:
  explicit WorkloadOf(Definition<Problem, Answer> definition) : definition_(std::move(definition)) {
    std::ranges::stable_sort(definition_.variants, {}, [](const auto& v) { return v.info.role; });
    for (auto& [info, set_up] : definition_.variants) {
      if (std::ranges::count(variants_, info.name, &Variant::name) > 0) {
        throw InputError(definition_.description.name + " has two variants named " + info.name);
      }
      if (set_up) info.missing.clear();
      variants_.push_back(info);
    }
  }

  [[nodiscard]] const Description& description() const override { return definition_.description; }
  [[nodiscard]] const std::vector<Variant>& variants() const override { return variants_; }
  [[nodiscard]] Estimate estimate(const Request& request) const override {
    return definition_.estimate(request);
  }
  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& request) const override {
    return std::make_unique<CaseOf<Problem, Answer>>(definition_, request);
  }

 private:
  Definition<Problem, Answer> definition_;
  std::vector<Variant> variants_;
};

/// `more` holds the variants from outside the workload's folder: its reference, its peers, and any
/// of the user's own.
template <class Problem, class Answer>
std::unique_ptr<Workload> make_workload(Definition<Problem, Answer> definition,
                                        const std::vector<VariantOf<Problem, Answer>>& more) {
  definition.variants.insert(definition.variants.end(), more.begin(), more.end());
  return std::make_unique<WorkloadOf<Problem, Answer>>(std::move(definition));
}

/// Two definitions behind one command line. `main` has the description, and `option` selects
/// `other`.
std::unique_ptr<Workload> selected_by(std::string option, std::unique_ptr<Workload> main,
                                      std::unique_ptr<Workload> other);

}  // namespace penta
