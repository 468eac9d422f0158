#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/random.hpp"
#include "core/text.hpp"
#include "harness/outcome.hpp"
#include "io/npy.hpp"
#include "workloads/logistic/picture.hpp"
#include "workloads/logistic/problem.hpp"

namespace penta::logistic {
namespace {

struct Tally {
  std::uint64_t checksum = 0;  ///< the counts, each times an odd number that depends on its place
  Count max_count = 0;
  Count orbits = 0;
  std::vector<double> empty_a;
};

Tally tally_of(const Problem& problem, const Answer& answer) {
  constexpr CounterRandom weights(0, 0);
  Tally tally;
  for (std::int64_t column = 0; column < problem.a_steps; ++column) {
    Count total = 0;
    for (std::int64_t cell = column * problem.bins; cell < (column + 1) * problem.bins; ++cell) {
      total += answer.counts[cell];
      tally.checksum += answer.counts[cell] * (weights.bits(cell) | 1U);
      tally.max_count = std::max(tally.max_count, answer.counts[cell]);
    }
    tally.orbits += total / problem.iterations;
    if (total == 0) tally.empty_a.push_back(problem.a(column));
  }
  return tally;
}

void add_warnings(const Problem& problem, const Tally& tally, std::vector<std::string>& warnings) {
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
  if (problem.precision == Precision::f32) {
    warnings.emplace_back(
        "in f32, chaotic orbits collapse onto short cycles; use f64 for true densities");
  }
}

}  // namespace

Summary describe(const Request& request, const Problem& problem, const Answer& answer) {
  Json params;
  Json result;
  Remarks remarks;
  const Tally tally = tally_of(problem, answer);
  const std::string checksum = fmt::format("{:016x}", tally.checksum);
  params["a_min"] = problem.a_min;
  params["a_max"] = problem.a_max;
  params["a_steps"] = problem.a_steps;
  params["starts"] = problem.starts;
  params["transient"] = problem.transient;
  params["iterations"] = problem.iterations;
  params["bins"] = problem.bins;
  params["map"] = request.arguments.text("map");
  params["sampling"] = request.arguments.text("sampling");
  result["checksum"] = checksum;
  result["orbits"] = tally.orbits;
  result["empty_a"] = tally.empty_a.size();
  result["max_count"] = tally.max_count;

  remarks.lines.emplace_back("map", formula_of(problem));
  remarks.lines.emplace_back("a", problem.a_steps == 1
                                      ? fmt::format("{}", problem.a_min)
                                      : fmt::format("{} values from {} to {}", problem.a_steps,
                                                    problem.a_min, problem.a_max));
  remarks.lines.emplace_back(
      "orbits", fmt::format("{} of {} starts stayed bounded ({} sampling)", tally.orbits,
                            problem.a_steps * problem.starts, request.arguments.text("sampling")));
  remarks.lines.emplace_back(
      "iterates", fmt::format("{} discarded, then {} counted into {} bins", problem.transient,
                              problem.iterations, problem.bins));
  remarks.lines.emplace_back("checksum", checksum);
  add_warnings(problem, tally, remarks.warnings);
  return {params, result, remarks};
}

void write_output(const Request& request, const Problem& problem, const Answer& answer) {
  const std::filesystem::path path = request.arguments.text("out");
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".png") {
    write_png(path, problem, answer);
  } else if (extension == ".dat") {
    write_dat(path, problem, answer);
  } else {
    io::write_npy(path, answer.density.data(), {problem.a_steps, problem.bins});
  }
}

}  // namespace penta::logistic
