#include "harness/workload.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "core/threads.hpp"
#include "document/gnuplot.hpp"
#include "workloads/logistic/case.hpp"
#include "workloads/logistic/solver.hpp"

namespace penta::logistic {
namespace {

/// Beyond 6 no orbit is bounded. The limit only keeps the arithmetic on a finite in f32.
constexpr double largest_a = 1e6;

Option count_option(std::string name, std::string help, std::string default_value, double min,
                    double max) {
  return {.name = std::move(name),
          .kind = OptionKind::integer,
          .help = std::move(help),
          .default_value = std::move(default_value),
          .min = min,
          .max = max};
}

std::vector<Option> diagram_options() {
  return {
      {.name = "a-min",
       .kind = OptionKind::real,
       .help = "The first value of a",
       .default_value = "0",
       .min = -largest_a,
       .max = largest_a},
      {.name = "a-max",
       .kind = OptionKind::real,
       .help = "The last value of a",
       .default_value = "2",
       .min = -largest_a,
       .max = largest_a},
      count_option("a-steps", "Values of a; 1 takes --a-min alone", "1024", 1, 1e9),
      count_option("starts", "Initial values for each a (default: as many as bins)", "", 1, 1e9),
      count_option("transient", "Iterates to pass over", "1000", 0, 1e15),
      count_option("iterations", "Iterates to count after them", "1000", 1, 1e15),
      count_option("bins", "Equal bins over [-2, 2]", "1024", 1, 1e9),
      {.name = "map",
       .kind = OptionKind::choice,
       .help = "x -> a - x^2, or that applied twice",
       .default_value = "logistic",
       .choices = {"logistic", "second-iterate"}},
      {.name = "sampling",
       .kind = OptionKind::choice,
       .help = "Random starts, drawn again if they escape, or evenly spread ones",
       .default_value = "retry",
       .choices = {"retry", "spread"}},
      {.name = "out",
       .kind = OptionKind::output_file,
       .help = "The densities: a picture, a NumPy array, or text with a gnuplot script",
       .choices = {".png", ".npy", ".dat"}}};
}

Problem problem_of(const Request& request) {
  const Arguments& arguments = request.arguments;
  Problem problem{.a_min = arguments.real("a-min"),
                  .a_max = arguments.real("a-max"),
                  .a_steps = arguments.integer("a-steps"),
                  .starts = arguments.integer(arguments.given("starts") ? "starts" : "bins"),
                  .transient = arguments.integer("transient"),
                  .iterations = arguments.integer("iterations"),
                  .bins = static_cast<int>(arguments.integer("bins")),
                  .second_iterate = arguments.text("map") == "second-iterate",
                  .spread = arguments.text("sampling") == "spread",
                  .seed = request.seed,
                  .precision = request.precision.value_or(Precision::f64)};
  if (problem.a_steps == 1 && !arguments.given("a-max")) problem.a_max = problem.a_min;
  if (problem.a_min > problem.a_max) {
    throw InputError(fmt::format("the range of a is reversed: --a-min {} is above --a-max {}",
                                 problem.a_min, problem.a_max));
  }
  if (static_cast<double>(problem.starts) * static_cast<double>(problem.iterations) >= 0x1p63) {
    throw InputError("--starts times --iterations must be below 2^63, the most that a bin holds");
  }
  return problem;
}

class Logistic final : public Workload {
 public:
  [[nodiscard]] const Description& description() const override { return description_; }

  [[nodiscard]] const std::vector<Variant>& variants() const override {
    return variant_table().variants();
  }

  [[nodiscard]] Estimate estimate(const Request& request) const override {
    const Problem problem = problem_of(request);
    const PhaseWork work = work_of(problem, static_cast<double>(problem.a_steps * problem.starts));
    const double diagram = work.at("kernel").bytes;
    const double replayed_bins = static_cast<double>(problem.bins) * sizeof(Count);
    return {.work = work,
            .footprint = {.host_bytes = diagram * (request.verify_full ? 2 : 1) + replayed_bins,
                          .device_bytes = request.backend == Backend::cuda
                                              ? diagram
                                              : private_bytes(request, problem)}};
  }

  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& request) const override {
    const Problem problem = problem_of(request);
    require_memory(
        request.backend, estimate(request).footprint,
        fmt::format("a diagram of {} values of a by {} bins", problem.a_steps, problem.bins));
    if (request.arguments.given("out") &&
        lower_case(request.arguments.text("out")).ends_with(".png")) {
      gnuplot::require();
    }
    return make_case(request, problem);
  }

 private:
  /// The 32-bit bins that each host thread keeps for itself.
  static double private_bytes(const Request& request, const Problem& problem) {
    return 4.0 * problem.bins * request.threads.value_or(default_thread_count());
  }

  Description description_{.name = "logistic",
                           .title = "Bifurcation diagram of the logistic map",
                           .options = diagram_options(),
                           .size_option = "a-steps",
                           .phases = {"kernel", "download"},
                           .main_phase = "kernel",
                           .rate = RateKind::items,
                           .items = "iterates"};
};

}  // namespace

VariantTable<MakeSolver*>& variant_table() {
  static VariantTable<MakeSolver*> table = [] {
    VariantTable<MakeSolver*> rungs;
    rungs.add(
        {.name = "per-a",
         .description = "One thread for each value of a follows its orbits one after another, "
                        "and owns its bins."},
        make_per_a);
    rungs.add({.name = "per-start",
               .description = "One thread for each start of each a. A team shares one a, and bins "
                              "together in scratch with atomics."},
              make_per_start);
    rungs.add(
        {.name = "tuned",
         .description = "Escapes are settled first, and each thread then follows several orbits "
                        "at once with no branch: 8 in a GPU's registers, 32 in a CPU's vectors."},
        make_tuned);
    return rungs;
  }();
  return table;
}

const Workload& workload() {
  static const Logistic logistic;
  return logistic;
}

}  // namespace penta::logistic
