// The answers of gpr-one-team.

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "workloads/gpr/report.hpp"

namespace penta::gpr {

using namespace report;

namespace {

bool is_cholesky(Run run) { return setting_of(run, "method") != "lu"; }

void answer_prediction(Section& section) {
  section.heading("The prediction");
  section.say(
      "A grid of edge M gives n = M² noisy observations f of 1 − (x − 0.5)² − (y − 0.5)². The "
      "program assembles their covariance matrix K, factors K + tI, finds z = (K + tI)⁻¹f by two "
      "triangular solves, and predicts kᵀz at (0.5, 0.5). Without noise the function is 1 there.");
  section.add(prediction_table(section.runs().where(is_cholesky)));
}

void answer_design(Section& section, const Runs& teams) {
  const Runs designs =
      teams.where(is_cholesky).most_varied(problem_of, variant_of).fastest_by(variant_of, "factor");
  if (designs.empty()) return;
  section.heading("How the work is shared, and what helps");
  section.say(
      on_gpu(designs.first())
          ? "Every kernel launches one team, because only the threads of one team can wait "
            "for each other at a barrier, and each step of a factorisation needs the one before."
          : "No GPU was measured. On a CPU a team is one thread, so one core stands in for the "
            "multiprocessor.");
  section.add(variants_table("gpr-variants", designs));

  std::vector<Run> rows(designs.begin(), designs.end());
  Run best = designs.last();
  Run lu = teams.like(best, both(variant_of, size_of)).where(std::not_fn(is_cholesky)).first();
  if (lu != nullptr) rows.push_back(lu);
  std::vector<RunColumn> columns{
      {"Variant", variant_of},
      {"Method", [](Run run) { return is_cholesky(run) ? "Cholesky" : "LU"; }}};
  if (on_gpu(best)) columns.emplace_back("Threads", Format::count, block_value);
  for (const char* phase : {"assemble", "factor", "solve", "predict", "total"}) {
    columns.emplace_back(phase, Format::seconds, seconds_in(phase));
  }
  section.add(
      run_table("gpr-designs",
                fmt::format("Time of each phase for {}, on {}.", size_of(best), place_of(best)),
                Runs(rows), columns));

  Run previous = nullptr;
  for (Run run : designs) {
    if (previous != nullptr) {
      section.say("{} factors at {} the speed of {}, and solves at {}.",
                  {variant_of(run), as_ratio(speedup(run, previous, "factor")),
                   variant_of(previous), as_ratio(speedup(run, previous, "solve"))});
    }
    previous = run;
  }
  if (speedup(best, designs.first(), "factor") > 1.5) {
    section.say(
        "Blocking speeds the factorisation up by {} in all, because a tile that has been fetched "
        "into scratch or registers serves many multiply-adds.",
        {as_ratio(speedup(best, designs.first(), "factor"))});
  }
  section.say("Cholesky uses the symmetry of K to halve the flops of LU, and is {} as fast.",
              {as_ratio(speedup(best, lu, "factor"))});
  section.examples = rows;
}

Curves rate_panel(const Section& section, const Runs& runs, const std::string& phase,
                  const std::string& title) {
  Curves curves{title, Axis{"grid", Scale::log2}, Axis{"Gflop/s", Scale::log10},
                curves_of(runs, variant_of, phase, size_value, rate_in(phase))};
  Run top = runs.largest().fastest(phase);
  curves.top = edge_of(section.roof(top, phase), top, phase);
  return curves;
}

void answer_rates(Section& section, const Runs& teams) {
  const Runs top_rung = teams.like(teams.most(rank_value), variant_of);
  const Runs runs = teams
                        .where([&](Run run) {
                          return is_cholesky(run) && !top_rung.like(run, problem_of).empty();
                        })
                        .sorted(rank_value)
                        .fastest_by(both(variant_of, size_of), "factor");
  if (runs.empty()) return;
  Run top = runs.largest().fastest("factor");
  const auto share = [&](const char* phase) {
    return [&section, phase](Run run) { return section.roof(run, phase).share(); };
  };
  const auto intensity = [&](const char* phase) {
    return as_number(phase_of(top, phase).work.flops / phase_of(top, phase).work.bytes);
  };
  section.heading("Flop rates against the peaks");
  section.say(
      "The factorisation takes n³/3 flops, and the solves 2n². At {} that is {} and {} flops for "
      "each byte of the matrix that they must move.",
      {size_of(top), intensity("factor"), intensity("solve")});
  if (section.roof(top, "solve").is_memory && !section.roof(top, "factor").is_memory) {
    section.say(
        "So the factorisation is compared with the peak of arithmetic, and the solves with the "
        "memory bandwidth.");
  }
  const Hardware& hardware = top->hardware;
  section.say("The measured peaks of {} are {} Gflop/s by FMA, and {} GB/s.",
              {hardware.scope, as_number(hardware.fma), as_number(hardware.memory)});
  section.say("Its tensor cores, which of these variants only one-team uses, reach {} Gflop/s.",
              {as_number(hardware.tensor)});
  section.add(
      Figure{"gpr-rates",
             fmt::format("Flop rates on {}, each under the peak that bounds it.", hardware.scope),
             {rate_panel(section, runs, "factor", "Factorisation"),
              rate_panel(section, runs, "solve", "Solves")}});
  section.add(run_table(
      "gpr-rates",
      "Flop rates by grid. Each share is of the lower of that run's roofs, arithmetic or memory.",
      runs,
      {{"Variant", variant_of},
       {"Grid", Format::count, size_value},
       {"n", Format::count, [](Run run) { return run->size * run->size; }},
       {"factor", Format::seconds, seconds_in("factor")},
       {"factor, Gflop/s", Format::number, rate_in("factor")},
       {"factor, of peak", Format::share, share("factor")},
       {"solve", Format::seconds, seconds_in("solve")},
       {"solve, Gflop/s", Format::number, rate_in("solve")},
       {"solve, of peak", Format::share, share("solve")}}));
  for (const Runs& variant : runs.by(variant_of)) {
    Run run = variant.last();
    say_bound(section, fmt::format("At {}, the factorisation in {}", size_of(run), variant_of(run)),
              run, "factor", section.roof(run, "factor"));
  }
  say_bound(section, "Its pair of solves", runs.last(), "solve",
            section.roof(runs.last(), "solve"));
}

/// The best team beside one thread, at each grid that has both.
Table grids_table(const Runs& runs) {
  const Runs singles = runs.where([](Run run) { return run->block_threads == 1; });
  const auto single = [&](Run run) { return singles.like(run, problem_of).first(); };
  const Runs best =
      runs.where([&](Run run) { return run->block_threads > 1 && single(run) != nullptr; })
          .fastest_by(problem_of, "factor");
  if (best.size() < 2) return {};
  return run_table(
      "gpr-speedups-by-grid", "The factorisation in the fastest team that was tried, by grid.",
      best,
      {{"Grid", Format::count, size_value},
       {"One thread", Format::seconds, [&](Run run) { return seconds(single(run), "factor"); }},
       {"Threads", Format::count, block_value},
       {"Time", Format::seconds, seconds_in("factor")},
       {"Speedup", Format::ratio, [&](Run run) { return speedup(run, single(run), "factor"); }},
       {"Efficiency", Format::share,
        [&](Run run) { return efficiency(run, single(run), "factor"); }}});
}

Table threads_table(const Runs& series, const Quantity& threads) {
  std::vector<RunColumn> columns{{"Threads", Format::count, threads}};
  for (const std::string phase : {"factor", "solve"}) {
    columns.emplace_back(phase, Format::seconds, seconds_in(phase));
    columns.emplace_back(phase + ", speedup", Format::ratio,
                         [&series, phase](Run run) { return speedup(run, series.first(), phase); });
    columns.emplace_back(phase + ", efficiency", Format::share, [&series, phase](Run run) {
      return efficiency(run, series.first(), phase);
    });
  }
  return run_table(
      "gpr-threads",
      fmt::format("{} by threads, for {}.", variant_of(series.first()), problem_of(series.first())),
      series, columns);
}

const char* among(const Runs& series) {
  return series.trusted().size() == series.size() ? "The" : "Of the runs without a flag, the";
}

void answer_gpu_threads(Section& section, const Runs& series) {
  section.add(team_size_figure(series));
  section.add(threads_table(series, block_value));
  Run best = series.fastest("factor");
  const Value gain = speedup(best, series.first(), "factor");
  const double cores = best->hardware.cuda_cores;
  section.say(
      "{} factorisation is fastest with {} threads: a speedup of {}, and an efficiency of {}.",
      {among(series), as_count(best->block_threads), as_ratio(gain),
       as_share(efficiency(best, series.first(), "factor"))});
  if (best->block_threads > cores && gain <= cores) {
    section.say(
        "Those threads share the multiprocessor's {} CUDA cores, whose efficiency is the speedup "
        "divided by {}, or {}.",
        {as_count(cores), as_count(cores), as_share(gain / cores)});
  } else if (gain > cores) {
    section.say(
        "A speedup of {} on {} CUDA cores is possible because one thread alone leaves its core "
        "idle while it waits for each load.",
        {as_ratio(gain), as_count(cores)});
  }
  const double order = best->size * best->size;
  section.say(
      "The threads share the rows below the diagonal, of which a column has {} on average and "
      "never more "
      "than {}. Further threads have nothing to do, and all must meet at the barriers of every "
      "column.",
      {as_count(order / 2), as_count(order)});
  section.add(grids_table(section.runs().like(best, variant_and_place).where(is_cholesky)));
  section.examples.push_back(series.first());
}

void answer_threads(Section& section) {
  section.heading("Speedup and efficiency");
  const Runs on_gpu_team = team_size_series(section.runs());
  const Quantity threads = [](Run run) { return run->threads; };
  const Runs on_cores = section.runs()
                            .backend("openmp")
                            .most_varied(both(problem_of, variant_of), place_of)
                            .sorted(threads);
  if (on_gpu_team.empty() && on_cores.size() < 2) {
    section.say(
        "These results hold no series of thread counts, which takes a GPU, or OpenMP on two cores "
        "or more.");
    return;
  }
  section.say(
      "The speedup is the time of one thread divided by that of p threads of the same code, and "
      "the efficiency is the speedup divided by p.");
  if (!on_gpu_team.empty()) return answer_gpu_threads(section, on_gpu_team);
  section.say("A CPU's team has one thread, so here {} shares the tiles among cores.",
              {variant_of(on_cores.first())});
  section.add(threads_table(on_cores, threads));
  Run best = on_cores.fastest_trusted("factor");
  section.say("{} factorisation is fastest on {}, with a speedup of {} and an efficiency of {}.",
              {among(on_cores), counted(best->threads, "thread"),
               as_ratio(speedup(best, on_cores.first(), "factor")),
               as_share(efficiency(best, on_cores.first(), "factor"))});
  section.examples.push_back(on_cores.last());
}

}  // namespace

void answer_one_team(Section& section) {
  const Runs teams =
      section.runs().where([](Run run) { return run->variant.one_team; }).main_place();
  answer_prediction(section);
  answer_design(section, teams);
  answer_rates(section, teams);
  answer_threads(section);
}

}  // namespace penta::gpr
