// The prediction, and how the factorisation scales from one GPU thread to the whole device.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/section.hpp"

namespace penta::gpr {
namespace {

using namespace report;

std::string kernel_title(Run run, const std::string& phase) {
  const bool lu = setting_of(run, "method") == "lu";
  if (phase == "factor") return lu ? "LU" : "Cholesky";
  return phase == "solve" ? "Solves" : "Whole GPR";
}

void add_prediction(Section& section) {
  Table table{.name = "gpr-prediction",
              .caption =
                  "The predicted mean at the first query point, which is (0.5, 0.5) unless "
                  "the problem names another, and how far any other run is from it.",
              .columns = {{"Problem"},
                          {"Mean", Format::precise},
                          {"Variance", Format::precise},
                          {"Log marginal likelihood", Format::precise},
                          {"Runs", Format::count},
                          {"Largest difference", Format::number}}};
  for (const Runs& problem : section.runs().by(problem_of)) {
    Run run = problem.first();
    double difference = 0;
    for (Run other : problem) {
      difference =
          std::max(difference, std::abs(result_of(other, "mean") - result_of(run, "mean")));
    }
    table.rows.push_back({problem_of(run), result_of(run, "mean"), result_of(run, "variance"),
                          result_of(run, "log_marginal_likelihood"),
                          static_cast<double>(problem.size()),
                          problem.size() > 1 ? difference : unknown});
  }
  section.heading("The prediction");
  section.add(std::move(table));
}

double share_of_peak(Run run, const std::string& phase) {
  return phase_of(run, phase).rate / std::fmax(run->limits.fma, run->limits.tensor);
}

Run one_gpu_thread(const Runs& runs) {
  return runs.backend("cuda")
      .variant("one-team-basic")
      .where([](Run run) { return run->block_threads == 1; })
      .first();
}

/// The same textbook algorithm on the host, or else the sequential reference.
Run one_cpu_core(const Runs& runs, const std::string& phase) {
  const Runs host = runs.where(on_one_core);
  Run same = host.variant("one-team-basic").fastest(phase);
  return same != nullptr ? same : host.variant("reference").fastest(phase);
}

Table team_table(const Section& section, const Runs& problem, const Runs& team,
                 const std::string& phase) {
  Run thread = one_gpu_thread(problem);
  Run core = one_cpu_core(problem, phase);
  Run best_core = section.fastest_on_one_core(problem.first(), phase);
  std::string caption = fmt::format(
      "The {} phase in a single team, for {}. The peak is one multiprocessor's, by tensor core "
      "where it has them.",
      phase, problem_of(problem.first()));
  if (thread != nullptr) {
    caption +=
        " One GPU thread is one-team-basic with block 1, and efficiency is the speedup over it for "
        "each thread.";
  }
  if (core != nullptr) caption += fmt::format(" One CPU core is {}.", variant_and_place(core));
  if (best_core != nullptr)
    caption += fmt::format(" The fastest CPU core is {}.", variant_and_place(best_core));
  Table table{.name = "gpr-one-team-" + phase,
              .caption = caption,
              .columns = {{"Variant"},
                          {"Threads", Format::count},
                          {"Time", Format::seconds},
                          {"Gflop/s", Format::number},
                          {"Over one GPU thread", Format::ratio},
                          {"Efficiency", Format::share},
                          {"Over one CPU core", Format::ratio},
                          {"Over fastest CPU core", Format::ratio},
                          {"Share of peak", Format::share}}};
  for (Run run : team.fastest_by(both(variant_of, block_of), phase)) {
    table.rows.push_back(
        {variant_of(run), run->block_threads, seconds(run, phase), phase_of(run, phase).rate,
         speedup(run, thread, phase), speedup(run, thread, phase) / run->block_threads,
         speedup(run, core, phase), speedup(run, best_core, phase), share_of_peak(run, phase)});
  }
  return table;
}

Figure team_figure(const Runs& team, Run thread) {
  const Runs basic = team.variant("one-team-basic");
  Figure figure{"gpr-one-team", fmt::format("A single team against its threads, for {}.",
                                            problem_of(team.first()))};
  for (const std::string phase : {"factor", "solve"}) {
    const Quantity gain = [&](Run run) { return speedup(run, thread, phase); };
    Curves curves{"The " + phase + " phase",
                  {"threads", Scale::log2},
                  {"speedup over one GPU thread", Scale::log10},
                  curves_of(team, variant_of, phase, block_value, gain)};
    const double most = basic.last()->block_threads;
    curves.series.push_back({"ideal", {{1, 1}, {most, most}}, Stroke::guide});
    figure.panels.emplace_back(std::move(curves));
  }
  return figure;
}

/// One GPU thread is so slow that the tables above have a small grid, where tiles gain little.
Table team_by_size_table(const Section& section) {
  const std::string phase = "factor";
  Table table{.name = "gpr-one-team-sizes",
              .caption =
                  "The factor phase of one-team on the GPU, by problem. One CPU core is "
                  "one-team-basic on the host, "
                  "or else reference; the fastest is the best variant on one core. The peak is one "
                  "multiprocessor's.",
              .columns = {{"Problem"},
                          {"Time", Format::seconds},
                          {"Gflop/s", Format::number},
                          {"Over one CPU core", Format::ratio},
                          {"Over fastest CPU core", Format::ratio},
                          {"Share of peak", Format::share}}};
  const Runs runs = section.runs().variant("one-team").backend("cuda").unforced();
  for (Run run : runs.fastest_by(both(problem_of, place_of), phase)) {
    table.rows.push_back(
        {joined({problem_of(run), run->machine}), seconds(run, phase), phase_of(run, phase).rate,
         speedup(run, one_cpu_core(section.runs().like(run, problem_of), phase), phase),
         speedup(run, section.fastest_on_one_core(run, phase), phase), share_of_peak(run, phase)});
  }
  return table;
}

void add_one_team(Section& section) {
  const auto in_one_team = [](Run run) { return on_gpu(run) && run->variant.one_team; };
  const Runs team = section.runs()
                        .where(in_one_team)
                        .richest(both(problem_of, place_of), both(variant_of, block_of));
  if (team.empty()) return;
  const Runs problem = section.runs().like(team.first(), problem_of);
  section.heading("One multiprocessor");
  Run thread = one_gpu_thread(team);
  if (thread != nullptr) section.add(team_figure(team, thread));
  section.add(team_table(section, problem, team, "factor"));
  section.add(team_table(section, problem, team, "solve"));
  section.add(team_by_size_table(section));

  Run best =
      section.runs().where(in_one_team).most([](Run run) { return share_of_peak(run, "factor"); });
  if (best == nullptr) return;
  section.observe(fmt::format(
      "In a single team the best factorisation, {} at {}, reaches {} of one multiprocessor's peak.",
      variant_of(best), problem_of(best), format_as(Format::share, share_of_peak(best, "factor"))));
}

void add_whole_device(Section& section) {
  const std::string phase = "factor";
  Table table{
      .name = "gpr-whole-device",
      .caption =
          "The factor phase of tuned on the whole GPU. One GPU thread is one-team-basic with "
          "block 1. Efficiency is the speedup over one-team for each multiprocessor. One CPU core "
          "is one-team-basic on the host, or else reference; the fastest is the best variant on "
          "one core.",
      .columns = {{"Problem"},
                  {"Time", Format::seconds},
                  {"Gflop/s", Format::number},
                  {"Over one GPU thread", Format::ratio},
                  {"Over one-team", Format::ratio},
                  {"Efficiency", Format::share},
                  {"Over one CPU core", Format::ratio},
                  {"Over fastest CPU core", Format::ratio},
                  {"Share of peak", Format::share}}};
  const Runs tuned = section.runs().variant("tuned").backend("cuda").unforced();
  for (Run run : tuned.fastest_by(both(problem_of, place_of), phase)) {
    const Runs problem = section.runs().like(run, problem_of);
    const Runs gpu = problem.like(run, place_of);
    Run team = gpu.variant("one-team").fastest(phase);
    table.rows.push_back(
        {joined({problem_of(run), run->machine}), seconds(run, phase), phase_of(run, phase).rate,
         speedup(run, one_gpu_thread(gpu), phase), speedup(run, team, phase),
         efficiency(run, team, phase), speedup(run, one_cpu_core(problem, phase), phase),
         speedup(run, section.fastest_on_one_core(run, phase), phase), share_of_peak(run, phase)});
  }
  section.heading("The whole device");
  section.add(std::move(table));
}

}  // namespace

void write_section(Section& section) {
  section.traits = {.tensor_cores = true,
                    .title = kernel_title,
                    .more_phases = {"solve", "total"},
                    .apart = {"kronecker"},
                    .errors = {"solve_residual", "factor_residual"}};
  add_prediction(section);
  add_one_team(section);
  add_whole_device(section);
}

}  // namespace penta::gpr
