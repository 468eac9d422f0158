// The ratio table: each tuned kernel over its peers, or where it has none, over its peak.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/outcome.hpp"
#include "report/baselines.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// The options of its tuning, without the environment.
std::string forced_options(Run run) {
  Settings options = run->tuning;
  for (const auto& [name, value] : run->environment) options.erase(name);
  return spelled(options);
}

/// An environment that always goes with a forced option is told once in the caption, not in each
/// row.
bool is_environment_implied(const Section& section, Run run) {
  return !run->environment.empty() && !forced_options(run).empty() &&
         std::ranges::all_of(section.runs().like(run, forced_options),
                             [&](Run other) { return other->environment == run->environment; });
}

std::string case_label(const Section& section, Run run) {
  return joined({problem_of(run), is_environment_implied(section, run) ? forced_options(run)
                                                                       : spelled(run->tuning)});
}

std::string note_on_environments(const Dataset& dataset) {
  std::set<std::string> sentences;
  for (const Section& section : dataset.sections()) {
    for (Run run : section.top_rung()) {
      if (!is_environment_implied(section, run)) continue;
      sentences.insert(fmt::format(" Cases with {} ran with {}.", forced_options(run),
                                   spelled(run->environment)));
    }
  }
  return joined({sentences.begin(), sentences.end()}, "");
}

class RatioRows {
 public:
  RatioRows(Table& table, const Section& section, Run run)
      : table_(table), section_(section), run_(run) {}

  void add_all() {
    const Runs peers = peers_of(section_, run_);
    for (const std::string& phase : section_.shown_phases()) {
      for (Run peer : peers) add_speed(peer, phase);
    }
    for (const std::string& rival : section_.traits.rivals) {
      const Runs runs = section_.runs().variant(rival).unforced();
      add_speed(runs.like(run_, both(problem_of, place_of)).fastest(phase()), phase());
    }
    for (Run peer : peers) add_efficiency(peer);

    const Ceiling ceiling = ceiling_of(section_, run_, phase());
    if (peers.empty() || ceiling.is_memory) add_peak();
    if (ceiling.is_memory && on_gpu(run_) &&
        std::ranges::count(section_.description().phases, "upload") > 0) {
      add(title() + " with transfers",
          phase_of(run_, phase()).work.bytes / 1e9 / seconds(run_, "total"),
          "pinned host-to-device bandwidth", run_->limits.upload, "GB/s");
    }
  }

  void add_peak() {
    const Ceiling ceiling = ceiling_of(section_, run_, phase());
    add(title(), ceiling.achieved, ceiling.name, ceiling.limit, ceiling.unit);
  }

 private:
  [[nodiscard]] const std::string& phase() const { return section_.main_phase(); }
  [[nodiscard]] std::string title() const { return section_.title_of(run_, phase()); }

  void add(const std::string& what, double ours, const std::string& baseline, double theirs,
           const std::string& unit) {
    if (!std::isfinite(ours / theirs)) return;
    const std::string variant = run_->variant.name == "tuned" ? "" : run_->variant.name;
    table_.rows.push_back({joined({what, variant}), case_label(section_, run_), place_of(run_),
                           ours, baseline, theirs, unit, ours / theirs});
  }

  void add_speed(Run baseline, const std::string& timed) {
    if (baseline == nullptr) return;
    const double rate = phase_of(run_, timed).rate;
    const double ours = std::isnan(rate) ? 1 / seconds(run_, timed) : rate;
    add(section_.title_of(run_, timed), ours, baseline->variant.name,
        ours / speedup(run_, baseline, timed),
        std::isnan(rate) ? "runs/s" : rate_unit(section_.description()));
  }

  void add_efficiency(Run peer) {
    if (on_gpu(run_) || on_one_core(run_)) return;
    const auto percent = [&](Run run) {
      return 100 * efficiency(run, on_serial(section_, run), phase());
    };
    add(title() + ", parallel efficiency", percent(run_), peer->variant.name, percent(peer), "%");
  }

  Table& table_;
  const Section& section_;
  Run run_;
};

void add_errors(Table& table, const Section& section, Run run) {
  Run peer = peers_of(section, run).fastest(section.main_phase());
  for (const std::string& key : section.traits.errors) {
    const double ratio = result_of(run, key) / result_of(peer, key);
    if (!std::isfinite(ratio)) continue;
    table.rows.push_back({section.description().name + " " + key, case_label(section, run),
                          place_of(run), result_of(run, key), peer->variant.name,
                          result_of(peer, key), ratio});
  }
}

/// The `peers` plan is there for this table, which shows all its cases. Failing those, it shows the
/// largest size of each problem that a peer ran too, or where there is no peer, of the first
/// problem.
Runs rows_among(const Section& section, const Runs& runs) {
  const Runs asked_for =
      runs.where([](Run run) { return std::ranges::count(run->plans, "peers") > 0; });
  const bool every_case = !asked_for.empty();
  const Runs best = (every_case ? asked_for : runs)
                        .without_scaling_steps()
                        .fastest_by(both(problem_of, variant_and_place), section.main_phase());
  std::vector<Run> rows;
  for (const Runs& place : best.sorted(on_gpu).by(place_of)) {
    const Runs with_peers = place.where([&](Run run) { return !peers_of(section, run).empty(); });
    const Runs candidates = every_case || with_peers.empty() ? place : with_peers;
    for (const Runs& sizes : candidates.by(both(variant_of, settings_of))) {
      const Runs shown = every_case ? sizes : sizes.largest();
      rows.insert(rows.end(), shown.begin(), shown.end());
      if (!every_case && with_peers.empty()) break;
    }
  }
  return Runs(rows);
}

/// The runs on the GPU of the highest variant that keeps to one team.
Runs top_one_team(const Section& section) {
  const Runs runs =
      section.comparable().where([](Run run) { return on_gpu(run) && run->variant.one_team; });
  return runs.like(runs.most([](Run run) { return run->rank; }), variant_of);
}

}  // namespace

void write_peers(Document& document, const Dataset& dataset) {
  Table speed{.name = "peers",
              .caption =
                  "Speed over that of a peer or a measured peak. Above 1, ours is faster. "
                  "Parallel efficiency is over the same code on one core.",
              .columns = {{"Kernel"},
                          {"Case"},
                          {"Back end"},
                          {"Ours", Format::number},
                          {"Baseline"},
                          {"Theirs", Format::number},
                          {"Unit"},
                          {"Ratio", Format::ratio}}};
  Table accuracy{.name = "peers-accuracy",
                 .caption = "Errors beside a peer's on the same input. Below 1, ours is smaller.",
                 .columns = {{"Error"},
                             {"Case"},
                             {"Back end"},
                             {"Ours", Format::number},
                             {"Baseline"},
                             {"Theirs", Format::number},
                             {"Ratio", Format::ratio}}};
  for (const Section& section : dataset.sections()) {
    const Runs ours =
        section.top_rung().where([](Run run) { return run->variant.role != Role::peer; });
    for (Run run : rows_among(section, ours)) {
      RatioRows(speed, section, run).add_all();
      add_errors(accuracy, section, run);
    }
    if (ours.empty() || ours.first()->variant.one_team) continue;
    for (Run run : rows_among(section, top_one_team(section))) {
      RatioRows(speed, section, run).add_peak();
    }
  }
  speed.caption += note_on_environments(dataset);
  document.heading(1, "Beside the peers and the peaks");
  document.add(std::move(speed));
  document.add(std::move(accuracy));
}

}  // namespace penta::report
