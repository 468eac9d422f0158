// What scratch tiles gain, and how the time grows with the size.

#include <fmt/format.h>

#include <algorithm>

#include "harness/section.hpp"

namespace penta::matmul_workload {
namespace {

using namespace report;

constexpr const char* kernel_phase = "kernel";

/// Launches and caches bend the curve at small sizes, so the largest few are also fitted alone.
constexpr std::size_t largest_sizes = 3;

void add_naive_against_tiled(Section& section) {
  const Runs both_rungs = section.runs().where(
      [](Run run) { return run->variant.name == "naive" || run->variant.name == "tiled"; });
  const Runs constant =
      both_rungs.where([](Run run) { return setting_of(run, "fill") == "constant"; });
  const Runs runs =
      (constant.empty() ? both_rungs : constant).richest(problem_of, variant_and_place);
  if (runs.count(variant_of) < 2) return;

  const std::string probe = setting_of(runs.first(), "probe");
  Table table{
      .name = "matmul-naive-tiled",
      .caption = fmt::format("Global memory alone against tiles in scratch, for {}. The speedup is "
                             "over naive on the same back end.",
                             problem_of(runs.first())),
      .columns = {{"Variant"},
                  {"Back end"},
                  {"Block"},
                  {"kernel", Format::seconds},
                  {"total", Format::seconds},
                  {"Gflop/s", Format::number},
                  {"Over naive", Format::ratio},
                  {probe.empty() ? "C[451][451]" : "C at " + probe, Format::precise}}};
  constexpr double default_probe = 451;
  const bool has_probe = !probe.empty() || runs.first()->size > default_probe;
  for (const Runs& place : runs.by(place_of)) {
    Run naive = place.variant("naive").fastest(kernel_phase);
    for (Run run : place) {
      table.rows.push_back({variant_of(run), place_of(run), run->block, seconds(run, kernel_phase),
                            seconds(run, "total"), phase_of(run, kernel_phase).rate,
                            speedup(run, naive, kernel_phase),
                            has_probe ? result_of(run, "probe") : unknown});
    }
    Run tiled = place.variant("tiled").fastest(kernel_phase);
    if (naive == nullptr || tiled == nullptr) continue;
    section.observe(
        fmt::format("On {}, tiled with block {} has {} the speed of naive with block {}, at {}.",
                    place_of(tiled), tiled->block,
                    format_as(Format::ratio, speedup(tiled, naive, kernel_phase)), naive->block,
                    size_of(tiled)));
  }
  section.heading("Naive against tiled");
  section.add(std::move(table));
}

void add_growth(Section& section) {
  const Runs runs = section.runs()
                        .unforced()
                        .without_scaling_steps()
                        .richest(settings_of, size_of)
                        .sorted(size_value);
  if (runs.count(size_of) < 2) return;
  const std::string subject =
      joined({"Kernel time against size", settings_of(runs.first())}, " with ");
  Figure figure{"matmul-time",
                subject + ", on logarithmic axes. After each name is its fitted exponent."};
  Table table{
      .name = "matmul-exponents",
      .caption = subject +
                 ": the exponent p of the least-squares fit of c times size to the power p. "
                 "The flops grow with p = 3; where p is less, the rate is still rising.",
      .columns = {{"Variant"},
                  {"Back end"},
                  {"Smallest size", Format::count},
                  {"Its time", Format::seconds},
                  {"Largest size", Format::count},
                  {"Time there", Format::seconds},
                  {"p, all sizes", Format::number},
                  {"p, largest three", Format::number}}};
  for (const Runs& place : runs.by(place_of)) {
    Curves curves{place_of(place.first()),
                  {"size", Scale::log2},
                  {"seconds", Scale::log10},
                  curves_of(place.sorted([](Run run) { return run->rank; }), variant_of,
                            kernel_phase, size_value, seconds_in(kernel_phase))};
    for (Series& series : curves.series) {
      const std::vector<Point>& points = series.points;
      if (points.size() < 2) continue;
      const double exponent = fitted_exponent(points);
      table.rows.push_back({series.name, curves.title, points.front().x, points.front().y,
                            points.back().x, points.back().y, exponent,
                            points.size() < largest_sizes
                                ? unknown
                                : fitted_exponent({points.end() - largest_sizes, points.end()})});
      series.note = fmt::format("p = {:.2f}", exponent);
    }
    figure.panels.emplace_back(std::move(curves));
  }
  section.heading("Time against size");
  section.add(std::move(figure));
  section.add(std::move(table));
}

}  // namespace

void write_section(Section& section) {
  section.traits = {.tensor_cores = true,
                    .title = [](Run, const std::string&) { return "Matmul"; },
                    .errors = {"relative_error"}};
  add_naive_against_tiled(section);
  add_growth(section);
}

}  // namespace penta::matmul_workload
