// The ratio table: each tuned kernel over its peers, or where it has none, over its peak.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "harness/outcome.hpp"
#include "report/chapters.hpp"

namespace penta::report {
namespace {

/// The options of its tuning, without the environment.
std::string forced_options(Run run) {
  Settings options = run->tuning;
  for (const auto& [name, value] : run->environment) options.erase(name);
  return format_settings(options);
}

/// Names cases. An environment that always goes with a forced option is told once in the caption,
/// not in each row.
class CaseLabels {
 public:
  explicit CaseLabels(const WorkloadRuns& workload)
      : any_split_(std::ranges::any_of(workload.runs(), is_emulated)) {
    for (const Runs& alike : workload.runs().by(forced_options)) {
      Run first = alike.first();
      const bool always = std::ranges::all_of(
          alike, [&](Run run) { return run->environment == first->environment; });
      if (always && !first->environment.empty() && !forced_options(first).empty()) {
        implied_[forced_options(first)] = format_settings(first->environment);
      }
    }
  }

  std::string operator()(Run run) const {
    const std::string options = forced_options(run);
    return joined({problem_of(run),
                   implied_.contains(options) ? options : format_settings(run->tuning),
                   method_of(run)});
  }

  void add_notes(std::set<std::string>& sentences) const {
    for (const auto& [options, environment] : implied_) {
      sentences.insert(fmt::format(" Cases with {} ran with {}.", options, environment));
    }
    if (any_split_) {
      sentences.insert(
          " Emulated products are computed from parts on low-precision tensor cores, so that "
          "single products are not exact.");
    }
  }

 private:
  std::map<std::string, std::string> implied_;
  bool any_split_;
};

class RatioRows {
 public:
  RatioRows(Table& table, const WorkloadRuns& workload, Run run, std::string label)
      : table_(table), workload_(workload), run_(run), label_(std::move(label)) {}

  void add_all() {
    const Runs peers = workload_.peers_of(run_);
    for (const std::string& phase : workload_.shown_phases()) {
      for (Run peer : peers) add_speed(peer, phase);
    }
    for (const std::string& baseline : workload_.section().traits.baselines) {
      const Runs runs = workload_.same_problem(run_).variant(baseline).default_tuning();
      add_speed(runs.like(run_, place_of).fastest(phase()), phase());
    }
    for (Run peer : peers) add_efficiency(peer);

    const Roof roof = workload_.roof(run_, phase());
    if (peers.empty() || roof.is_memory) add_peak();
    if (roof.is_memory && on_gpu(run_) &&
        std::ranges::count(workload_.description().phases, "upload") > 0) {
      add(title() + " with transfers",
          phase_of(run_, phase()).work.bytes / 1e9 / seconds(run_, "total"),
          "pinned host-to-device bandwidth", run_->hardware.upload, "GB/s");
    }
  }

  void add_peak() {
    const Roof roof = workload_.roof(run_, phase());
    add(title(), {roof.achieved.number, roof.share().marks, roof.achieved.noise}, roof.name,
        roof.limit, roof.unit);
  }

 private:
  [[nodiscard]] const std::string& phase() const { return workload_.main_phase(); }
  [[nodiscard]] std::string title() const { return workload_.title_of(run_, phase()); }

  void add(const std::string& what, Value ours, const std::string& baseline, Value theirs,
           const std::string& unit) {
    if (!(ours / theirs).known()) return;
    const std::string variant = run_->variant.name == "tuned" ? "" : run_->variant.name;
    table_.rows.push_back({joined({what, variant}), label_, place_of(run_), ours, baseline, theirs,
                           unit, ours / theirs});
  }

  void add_speed(Run baseline, const std::string& timed) {
    if (baseline == nullptr) return;
    const bool has_rate = rate(run_, timed).known();
    const auto speed = [&](Run run) {
      return has_rate ? rate(run, timed) : 1 / seconds(run, timed);
    };
    add(workload_.title_of(run_, timed), speed(run_), baseline->variant.name, speed(baseline),
        has_rate ? rate_unit(workload_.description()) : "runs/s");
  }

  void add_efficiency(Run peer) {
    if (on_gpu(run_) || on_one_core(run_)) return;
    const auto percent = [&](Run run) {
      return 100 * efficiency(run, workload_.on_serial(run), phase());
    };
    add(title() + ", parallel efficiency", percent(run_), peer->variant.name, percent(peer), "%");
  }

  Table& table_;
  const WorkloadRuns& workload_;
  Run run_;
  std::string label_;
};

void add_errors(Table& table, const WorkloadRuns& workload, Run run, const std::string& label) {
  Run peer = workload.peers_of(run).fastest(workload.main_phase());
  for (const std::string& key : workload.section().traits.errors) {
    const double ratio = result_of(run, key) / result_of(peer, key);
    if (!std::isfinite(ratio)) continue;
    table.rows.push_back({workload.name() + " " + key, label, place_of(run), result_of(run, key),
                          peer->variant.name, result_of(peer, key), ratio});
  }
}

/// One row for all the problems of one kernel, so that its best sizes do not stand alone.
void add_overall(Table& table, const WorkloadRuns& workload, const Runs& rows) {
  constexpr std::size_t fewest_problems = 4;
  const std::string& phase = workload.main_phase();
  const auto peer_of = [&](Run run) { return workload.peers_of(run).fastest(phase); };
  const auto ratio = [&](Run run) { return speedup(run, peer_of(run), phase); };
  const Label kernel = [&](Run run) {
    return joined({workload.title_of(run, phase), setting_of(run, "precision"),
                   format_settings(run->tuning), method_of(run)});
  };
  for (const Runs& alike : rows.by(both(kernel, place_of))) {
    const Runs ranked = alike.sorted(ratio);
    if (ranked.size() < fewest_problems) continue;
    Value logarithms = 0;
    for (Run run : ranked) {
      const Value each = ratio(run);
      logarithms = logarithms + Value(std::log(each.number), each.marks);
    }
    const auto problems = static_cast<double>(ranked.size());
    Run worst = ranked.first();
    table.rows.push_back({kernel(worst), place_of(worst), problems,
                          Value(std::exp(logarithms.number / problems), logarithms.marks),
                          ratio(ranked.last()), ratio(worst), problem_of(worst)});
  }
}

/// The `peers` plan is there for this table, which shows all its cases. Failing those, it shows the
/// largest size of each problem that a peer ran too, or where there is no peer, of the first
/// problem.
Runs rows_among(const WorkloadRuns& workload, const Runs& runs) {
  const Runs asked_for =
      runs.where([](Run run) { return std::ranges::count(run->plans, "peers") > 0; });
  const bool every_case = !asked_for.empty();
  const Runs best = (every_case ? asked_for : runs)
                        .without_scaling_steps()
                        .fastest_by(both(problem_of, variant_and_place), workload.main_phase());
  std::vector<Run> rows;
  for (const Runs& place : best.sorted(on_gpu).by(place_of)) {
    const Runs with_peers = place.where([&](Run run) { return !workload.peers_of(run).empty(); });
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
Runs top_one_team(const WorkloadRuns& workload) {
  const Runs runs =
      workload.comparable().where([](Run run) { return on_gpu(run) && run->variant.one_team; });
  return runs.like(runs.most(rank_value), variant_of);
}

}  // namespace

void write_peers(Document& document, const Dataset& dataset) {
  Table overall{.name = "peers-overall",
                .caption = "Speed over that of the fastest peer, for all the problems of a kernel.",
                .columns = {{"Kernel"},
                            {"Back end"},
                            {"Problems", Format::count},
                            {"Geometric mean", Format::ratio},
                            {"Best", Format::ratio},
                            {"Worst", Format::ratio},
                            {"Worst problem"}}};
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
  std::set<std::string> notes;
  for (const WorkloadRuns& workload : dataset.workloads()) {
    const CaseLabels label(workload);
    label.add_notes(notes);
    const Runs ours =
        workload.top_rung().where([](Run run) { return run->variant.role != Role::peer; });
    const Runs rows = rows_among(workload, ours);
    add_overall(overall, workload, rows);
    for (Run run : rows) {
      RatioRows(speed, workload, run, label(run)).add_all();
      add_errors(accuracy, workload, run, label(run));
    }
    if (ours.empty() || ours.first()->variant.one_team) continue;
    for (Run run : rows_among(workload, top_one_team(workload))) {
      RatioRows(speed, workload, run, label(run)).add_peak();
    }
  }
  speed.caption += joined(std::vector(notes.begin(), notes.end()), "");
  document.heading(1, "Peers and peaks");
  document.add(std::move(overall));
  document.add(std::move(speed));
  document.add(std::move(accuracy));
}

}  // namespace penta::report
