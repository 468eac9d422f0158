#include "workloads/logistic/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "core/text.hpp"
#include "io/npy.hpp"
#include "workloads/logistic/check.hpp"
#include "workloads/logistic/picture.hpp"
#include "workloads/logistic/solver.hpp"

namespace penta::logistic {
namespace {

struct Tally {
  std::uint64_t checksum = 0;  ///< the counts, each times an odd number that depends on its place
  Count max_count = 0;
  Count orbits = 0;
  std::vector<double> empty_a;
};

Tally tally_of(const Problem& problem, const Diagram& diagram) {
  constexpr CounterRandom weights(0, 0);
  Tally tally;
  for (std::int64_t column = 0; column < problem.a_steps; ++column) {
    Count total = 0;
    for (std::int64_t cell = column * problem.bins; cell < (column + 1) * problem.bins; ++cell) {
      total += diagram.counts[cell];
      tally.checksum += diagram.counts[cell] * (weights.bits(cell) | 1U);
      tally.max_count = std::max(tally.max_count, diagram.counts[cell]);
    }
    tally.orbits += total / problem.iterations;
    if (total == 0) tally.empty_a.push_back(problem.a(column));
  }
  return tally;
}

std::string formula_of(const Problem& problem) {
  return problem.second_iterate ? "x → a − (a − x²)²" : "x → a − x²";
}

class DiagramCase final : public Case {
 public:
  DiagramCase(const Request& request, const Problem& problem)
      : request_(request),
        problem_(problem),
        diagram_(problem),
        solver_(variant_table().factory(request.variant)(request, problem, diagram_)) {}

  void run(Stopwatch& stopwatch) override {
    solver_->run(stopwatch);
    has_run_ = true;
  }

  std::vector<Check> check() override {
    std::vector<Check> checks = {check_diagram(problem_, diagram_)};
    if (request_.verify_full) {
      Diagram reference(problem_);
      Stopwatch unused;
      variant_table().factory("reference")(request_, problem_, reference)->run(unused);
      checks.push_back(compare_diagrams(diagram_, reference));
    }
    return checks;
  }

  void describe(Json& params, Json& result, Remarks& remarks) override {
    const Tally tally = tally_of(problem_, diagram_);
    const std::string checksum = fmt::format("{:016x}", tally.checksum);
    params["a_min"] = problem_.a_min;
    params["a_max"] = problem_.a_max;
    params["a_steps"] = problem_.a_steps;
    params["starts"] = problem_.starts;
    params["transient"] = problem_.transient;
    params["iterations"] = problem_.iterations;
    params["bins"] = problem_.bins;
    params["map"] = request_.arguments.text("map");
    params["sampling"] = request_.arguments.text("sampling");
    result["checksum"] = checksum;
    result["orbits"] = tally.orbits;
    result["empty_a"] = tally.empty_a.size();
    result["max_count"] = tally.max_count;

    remarks.lines.emplace_back("map", formula_of(problem_));
    remarks.lines.emplace_back("a", problem_.a_steps == 1
                                        ? fmt::format("{}", problem_.a_min)
                                        : fmt::format("{} values from {} to {}", problem_.a_steps,
                                                      problem_.a_min, problem_.a_max));
    remarks.lines.emplace_back(
        "orbits",
        fmt::format("{} of {} starts stayed bounded ({} sampling)", tally.orbits,
                    problem_.a_steps * problem_.starts, request_.arguments.text("sampling")));
    remarks.lines.emplace_back(
        "iterates", fmt::format("{} passed over, then {} counted into {} bins", problem_.transient,
                                problem_.iterations, problem_.bins));
    remarks.lines.emplace_back("checksum", checksum);
    add_warnings(tally, remarks.warnings);
  }

  void write_outputs() override {
    if (!request_.arguments.given("out")) return;
    const std::filesystem::path path = request_.arguments.text("out");
    const Picture picture{
        .a_min = problem_.a_min,
        .a_max = problem_.a_max,
        .a_steps = problem_.a_steps,
        .bins = problem_.bins,
        .density = diagram_.density,
        .title = fmt::format("{} of {}",
                             problem_.a_steps > 1 ? "Bifurcation diagram" : "Density of the orbits",
                             formula_of(problem_))};
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".png") {
      write_png(path, picture);
    } else if (extension == ".dat") {
      write_dat(path, picture);
    } else {
      io::write_npy(path, diagram_.density.data(), {problem_.a_steps, problem_.bins});
    }
  }

  [[nodiscard]] Precision precision() const override { return problem_.precision; }

  /// Starts that escape are no work to take credit for.
  [[nodiscard]] PhaseWork work() const override {
    const Count orbits = has_run_ ? tally_of(problem_, diagram_).orbits
                                  : static_cast<Count>(problem_.a_steps * problem_.starts);
    return work_of(problem_, static_cast<double>(orbits));
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return solver_->launch(); }

 private:
  void add_warnings(const Tally& tally, std::vector<std::string>& warnings) const {
    if (tally.empty_a.size() == 1) {
      warnings.push_back(
          fmt::format("no orbit stayed within [-2, 2] at a = {:.9g}, so its bins are empty",
                      tally.empty_a.front()));
    } else if (!tally.empty_a.empty()) {
      warnings.push_back(fmt::format(
          "no orbit stayed within [-2, 2] for {} values of a (the first {:.9g}, the last {:.9g}), "
          "so their bins are empty",
          tally.empty_a.size(), tally.empty_a.front(), tally.empty_a.back()));
    }
    if (problem_.precision == Precision::f32) {
      warnings.emplace_back(
          "in f32, chaotic orbits collapse onto short cycles; use f64 for true densities");
    }
  }

  Request request_;
  Problem problem_;
  Diagram diagram_;
  std::unique_ptr<Solver> solver_;
  bool has_run_ = false;
};

}  // namespace

PhaseWork work_of(const Problem& problem, double orbits) {
  const double iterates = orbits * static_cast<double>(problem.transient + problem.iterations);
  const double bytes = static_cast<double>(problem.cells()) * (sizeof(Count) + sizeof(double));
  const Work work{
      .flops = iterates * (problem.second_iterate ? 4 : 2), .bytes = bytes, .items = iterates};
  return {{"kernel", work}, {"total", work}};
}

std::unique_ptr<Case> make_case(const Request& request, const Problem& problem) {
  return std::make_unique<DiagramCase>(request, problem);
}

}  // namespace penta::logistic
