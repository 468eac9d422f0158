// What scratch tiles gain, and how the time grows with the size.

#include "workloads/matmul/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace penta::matmul_workload {

using namespace report;

namespace {

/// The slope of the weighted least-squares line through time against size, on logarithmic axes.
/// A noisy time has less weight.
Value fitted_exponent(const Runs& runs) {
  constexpr std::size_t fewest_points = 3;
  if (runs.size() < fewest_points) return {};
  const auto weight = [](Run run) {
    return std::pow(std::hypot(seconds(run, "kernel").noise, notable_noise), -2);
  };
  double weights = 0;
  double mean_x = 0;
  for (Run run : runs) {
    weights += weight(run);
    mean_x += weight(run) * std::log(run->size);
  }
  mean_x /= weights;
  double covariance = 0;
  double variance = 0;
  double deviation = 0;
  for (Run run : runs) {
    const double x = std::log(run->size) - mean_x;
    const Value time = seconds(run, "kernel");
    covariance += weight(run) * x * std::log(time.number);
    variance += weight(run) * x * x;
    deviation = std::hypot(deviation, weight(run) * x * time.noise);
  }
  return {covariance / variance, {}, deviation / std::abs(covariance)};
}

std::vector<Runs> size_series(const Runs& runs) {
  std::vector<Runs> series = runs.sorted(rank_value).sorted(backend_order).by(variant_and_place);
  for (Runs& sizes : series) sizes = sizes.sorted(size_value).fastest_by(size_of, "kernel");
  std::erase_if(series, [](const Runs& sizes) { return sizes.size() < 2; });
  return series;
}

void add_naive_against_tiled(Section& section) {
  const Runs both_rungs = section.runs().where(
      [](Run run) { return run->variant.name == "naive" || run->variant.name == "tiled"; });
  const Runs constant =
      both_rungs.where([](Run run) { return setting_of(run, "fill") == "constant"; });
  const Runs runs =
      (constant.empty() ? both_rungs : constant).most_varied(problem_of, variant_and_place);
  if (runs.count(variant_of) < 2) return;
  section.heading("Naive against tiled");
  section.add(naive_tiled_table(runs));
}

void add_growth(Section& section) {
  const Runs runs =
      section.runs().default_tuning().without_scaling_steps().most_varied(settings_of, size_of);
  Figure figure{
      "matmul-time",
      "Kernel time against size, on logarithmic axes, with the exponents of the next table."};
  for (const Runs& place : runs.sorted(backend_order).by(place_of)) {
    Curves curves = time_curves(place);
    curves.title = place_of(place.first());
    figure.panels.emplace_back(std::move(curves));
  }
  section.heading("Time against size");
  section.add(std::move(figure));
  section.add(exponents_table(runs));
}

}  // namespace

Table naive_tiled_table(const Runs& runs) {
  constexpr double default_probe = 451;
  const std::string probe = setting_of(runs.first(), "probe");
  const bool has_probe = !probe.empty() || runs.first()->size > default_probe;
  const Runs naive = runs.variant("naive").fastest_by(place_of, "kernel");
  return run_table("matmul-naive-tiled",
                   fmt::format("Global memory alone against tiles in scratch, for {}. The block is "
                               "in threads, and the grid in teams. The speedup is "
                               "over {} on the same back end.",
                               problem_of(runs.first()), code("naive")),
                   runs,
                   {{"Variant", variant_name},
                    {"Back end", place_of},
                    {"Block", block_of},
                    {"Grid", launch_grid},
                    {"kernel", Format::seconds, seconds_in("kernel")},
                    {"total", Format::seconds, seconds_in("total")},
                    {"Gflop/s", Format::number, rate_in("kernel")},
                    {"Over naive", Format::ratio,
                     [&](Run run) {
                       Run baseline = naive.like(run, place_of).first();
                       return baseline == run ? Value() : speedup(run, baseline, "kernel");
                     }},
                    {probe.empty() ? "C[451][451]" : "C at " + probe, Format::precise,
                     [&](Run run) { return has_probe ? result_of(run, "probe") : unknown; }}});
}

Growth growth_of(const Runs& sizes) {
  constexpr double least_launches = 10;
  Growth growth;
  growth.launch = launch_overhead(sizes, "kernel");
  growth.fitted = sizes.sorted(seconds_in("kernel")).sorted(size_value).where([&](Run run) {
    return !run->marks.cached && !(seconds(run, "kernel") < least_launches * growth.launch) &&
           !leaves_processors_idle(run);
  });
  growth.exponent = fitted_exponent(growth.fitted);
  return growth;
}

Curves time_curves(const Runs& runs) {
  Curves curves{"", {"size n", Scale::log2}, {"seconds", Scale::log10}};
  const Label name = runs.count(place_of) > 1 ? variant_and_place : variant_of;
  const bool has_gpu = !runs.backend("cuda").empty();
  for (const Runs& sizes : size_series(runs)) {
    Series series = curves_of(sizes, name, "kernel", size_value, seconds_in("kernel")).front();
    if (has_gpu && !on_gpu(sizes.first())) series.stroke = Stroke::dashed;
    series.note = sentence("p = {}", {as_number(growth_of(sizes).exponent)});
    curves.series.push_back(std::move(series));
  }
  return curves;
}

Table exponents_table(const Runs& runs) {
  Table table{
      .name = "matmul-exponents",
      .caption =
          "The exponent p of the least-squares fit of time = c nᵖ, to three sizes or more. It "
          "leaves out sizes that take less than ten times the launch overhead, have fewer teams "
          "than processors, or are memory-bound within the cache. The flops grow with p = 3.",
      .columns = {{"Variant"},
                  {"Back end"},
                  {"Launch overhead", Format::seconds},
                  {"Sizes fitted", Format::count},
                  {"Fitted from", Format::count},
                  {"Fitted to", Format::count},
                  {"Time there", Format::seconds},
                  {"p", Format::number}}};
  for (const Runs& sizes : size_series(runs)) {
    const Growth growth = growth_of(sizes);
    if (!growth.exponent.known()) continue;
    Run last = growth.fitted.last();
    table.rows.push_back({variant_name(last), place_of(last), growth.launch,
                          static_cast<double>(growth.fitted.size()), growth.fitted.first()->size,
                          last->size, seconds(last, "kernel"), growth.exponent});
  }
  return table;
}

void write_section(Section& section) {
  section.traits.title = [](Run, const std::string&) { return "Matmul"; };
  section.traits.tensor_core_variants = {"tensor-core", "tuned", "cublas"};
  section.traits.errors = {"relative_error"};
  section.traits.exercises = {
      {"matmul-tiling", "Matrix multiplication with and without tiles",
       "Two kernels multiply 1024 x 1024 matrices with A = 1 and B = 2: one reads global memory "
       "alone, and one stages tiles in scratch (shared) memory.",
       answer_tiling},
      {"matmul-sizes", "Matrix multiplication against size",
       "Random n x n matrices are multiplied by a single team, by a plain CPU loop, and by a team "
       "for each block of the result, with and without tiles.",
       answer_sizes}};
  add_naive_against_tiled(section);
  add_growth(section);
}

}  // namespace penta::matmul_workload
