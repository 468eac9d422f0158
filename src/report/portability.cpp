// The performance portability of Pennycook, Sewall and Lee: the harmonic mean, over a set of
// platforms, of the share of the attainable speed that one code reaches on each.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/backend.hpp"
#include "report/chapters.hpp"
#include "report/selection.hpp"

namespace penta::report {
namespace {

std::string platform_of(Run run) { return run->backend + run->machine; }

/// Every variant's runs of the featured problem, on each back end of each machine.
class Platforms {
 public:
  explicit Platforms(const WorkloadRuns& workload)
      : workload_(workload), phase_(workload.ladder_phase()) {
    const Runs featured = featured_problem(workload).default_tuning();
    platforms_ = featured.sorted(backend_order).by(platform_of);
    // On OpenMP a single team is one thread, which is no step of a scaling series.
    const Runs single_teams =
        workload.same_problem(featured.first()).default_tuning().where([](Run run) {
          return run->variant.one_team;
        });
    std::vector<Run> all(featured.begin(), featured.end());
    all.insert(all.end(), single_teams.begin(), single_teams.end());
    runs_ = Runs(all);
  }

  [[nodiscard]] const std::vector<Runs>& platforms() const { return platforms_; }
  [[nodiscard]] std::vector<Runs> variants() const {
    return runs_.sorted(rank_value).by(variant_of);
  }

  /// Of the speed of the fastest variant or peer there.
  [[nodiscard]] Value share_of_best(const Runs& variant, const Runs& platform) const {
    if (!supports(variant.first(), platform.first())) return 0;
    return speedup(variant.like(platform.first(), platform_of).fastest(phase_), best_of(platform),
                   phase_);
  }

  /// Of the roof above that fastest one, so that all variants have the same.
  [[nodiscard]] Value share_of_peak(const Runs& variant, const Runs& platform) const {
    Run run = variant.like(platform.first(), platform_of).fastest(phase_);
    if (!supports(variant.first(), platform.first())) return 0;
    Roof roof = workload_.roof(best_of(platform), phase_);
    roof.achieved = {(roof.achieved * speedup(run, best_of(platform), phase_)).number,
                     seconds(run, phase_).marks | Marks{.cached = roof.achieved.marks.cached}};
    return roof.share();
  }

  /// Zero if the variant cannot run on one of the platforms, and unknown if it was not run there.
  [[nodiscard]] Value mean(const Runs& variant,
                           Value (Platforms::*share)(const Runs&, const Runs&) const) const {
    Value reciprocals = 0;
    for (const Runs& platform : platforms_) {
      const Value there = (this->*share)(variant, platform);
      if (there == 0) return 0;
      reciprocals = reciprocals + 1 / there;
    }
    return static_cast<double>(platforms_.size()) / reciprocals;
  }

 private:
  [[nodiscard]] Run best_of(const Runs& platform) const {
    return platform.most([&](Run run) { return 1 / seconds(run, phase_); });
  }

  static bool supports(Run variant, Run platform) {
    if (variant->variant.role == Role::reference) return platform->backend == "serial";
    return std::ranges::count(names_of(variant->variant.backends), platform->backend) > 0;
  }

  const WorkloadRuns& workload_;
  std::string phase_;
  std::vector<Runs> platforms_;
  Runs runs_;
};

void add_portability(Table& table, Figure& figure, const WorkloadRuns& workload) {
  const Platforms set(workload);
  if (set.platforms().size() < 2) return;
  const std::string problem = problem_of(set.platforms().front().first());
  Bars bars{workload.name() + ", " + problem, "portability (%)"};
  for (const Runs& variant : set.variants()) {
    const std::string name = variant_of(variant.first());
    std::vector<std::string> shares;
    for (const Runs& platform : set.platforms()) {
      shares.push_back(
          fmt::format("{} {}", joined({platform.first()->backend, platform.first()->machine}, " "),
                      format_as(Format::share, set.share_of_best(variant, platform))));
    }
    const Value of_best = set.mean(variant, &Platforms::share_of_best);
    const Value of_peak = set.mean(variant, &Platforms::share_of_peak);
    table.rows.push_back({workload.name(), name, joined(shares), of_best, of_peak});
    for (const auto& [series, value] :
         {std::pair("by share of the best", of_best), std::pair("by share of peak", of_peak)}) {
      bars.bars.push_back({name, series, 100 * value,
                           fmt::format("{:.{}f}{}", 100 * value.number, value < 0.01 ? 1 : 0,
                                       value.marks.signs())});
    }
  }
  figure.panels.emplace_back(std::move(bars));
}

}  // namespace

void write_portability(Document& document, const Dataset& dataset) {
  Figure figure{"portability",
                "Performance portability of the variants that ran on every platform."};
  Table table{
      .name = "portability",
      .caption =
          "Performance portability, after Pennycook, Sewall and Lee: the harmonic mean of a "
          "variant's shares on the platforms, which are the back ends of each machine. A "
          "share is of the fastest variant or peer there, or of the measured peak. The mean "
          "is 0 for a variant that cannot run on all of them. One that outruns the memory on data "
          "in cache has no share of peak.",
      .columns = {{"Workload"},
                  {"Variant"},
                  {"Share of the best on each platform"},
                  {"Portability, of the best", Format::share},
                  {"Portability, of peak", Format::share}}};
  for (const WorkloadRuns& workload : dataset.workloads()) add_portability(table, figure, workload);
  document.heading(1, "Performance portability");
  document.add(std::move(figure));
  document.add(std::move(table));
}

}  // namespace penta::report
