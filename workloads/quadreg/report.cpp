// The fitted parabola, and the rate for every size and block.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/outcome.hpp"
#include "harness/section.hpp"

namespace penta::quadreg {
namespace {

using namespace report;

void add_coefficients(Section& section) {
  Table table{.name = "quadreg-fit",
              .caption =
                  "The least-squares parabola y = Qx² + Lx + C, and how far any coefficient of "
                  "another run is from it.",
              .columns = {{"Problem"},
                          {"Q", Format::precise},
                          {"L", Format::precise},
                          {"C", Format::precise},
                          {"R²", Format::number},
                          {"RMS residual", Format::number},
                          {"Largest difference", Format::number}}};
  for (const Runs& problem : section.runs().by(problem_of)) {
    Run run = problem.variant("tuned").empty() ? problem.first() : problem.variant("tuned").first();
    double difference = unknown;
    for (Run other : problem.where([&](Run each) { return each != run; })) {
      for (const char* key : {"q", "l", "c"}) {
        difference = std::fmax(difference, std::abs(result_of(other, key) - result_of(run, key)));
      }
    }
    table.rows.push_back({problem_of(run), result_of(run, "q"), result_of(run, "l"),
                          result_of(run, "c"), result_of(run, "r_squared"),
                          result_of(run, "rms_residual"), difference});
  }
  section.heading("The fit");
  section.add(std::move(table));
}

void add_size_by_block(Section& section, const Runs& runs) {
  const std::string& phase = section.main_phase();
  const std::string unit = rate_unit(section.description());
  const std::string subject =
      joined({variant_and_place(runs.first()), settings_of(runs.first())}, " with ");
  const std::string name =
      joined({"quadreg", runs.first()->variant.name, runs.first()->backend, "blocks"}, "-");
  const Label block = [](Run run) { return "block " + run->block; };
  const Label size = [](Run run) { return format_as(Format::count, run->size); };

  const auto add_table = [&](const std::string& file, const std::string& timed,
                             const std::string& words) {
    section.add(pivot_table(
        file, fmt::format("{} of {} for {}, by size and block.", unit, words, subject), runs,
        {.corner = "Size",
         .row = size,
         .column = block_value,
         .column_prefix = "block ",
         .phase = timed,
         .value = rate_in(timed)}));
  };
  add_table(name, phase, "the " + phase + " phase");
  if (on_gpu(runs.first())) {
    add_table(name + "-total", "total", "the total, with transfers and the host's sums,");
  }
  section.add(
      Figure{name,
             fmt::format("Rate of the {} phase for {}.", phase, subject),
             {Curves{"A curve for each block",
                     {"size", Scale::log2},
                     {unit},
                     curves_of(runs.sorted(block_value), block, phase, size_value, rate_in(phase))},
              Curves{"A curve for each size",
                     {"block", Scale::log2},
                     {unit},
                     curves_of(runs, size, phase, block_value, rate_in(phase))}}});
}

}  // namespace

void write_section(Section& section) {
  section.traits = {.title = [](Run, const std::string&) { return "Regression"; }};
  add_coefficients(section);
  section.heading("Size and block");
  const Runs runs = section.runs().without_scaling_steps().sorted(block_value).sorted(size_value);
  for (const Runs& series : runs.sorted([](Run run) { return on_gpu(run) ? 0 : 1; })
                                .by(both(variant_and_place, settings_of))) {
    if (series.count(block_of) > 1) add_size_by_block(section, series);
  }
}

}  // namespace penta::quadreg
