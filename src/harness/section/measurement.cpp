#include "harness/section/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "document/content.hpp"

namespace penta::report {
namespace {

/// A size to order by, with the unknown one first.
double ordered_size(Run run) { return std::isnan(run->size) ? 0 : run->size; }

}  // namespace

std::string spelled(const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) {
    parts.push_back(value == "true" ? name : fmt::format("{} {}", name, value));
  }
  return joined(parts);
}

const Phase& phase_of(Run run, const std::string& phase) {
  static const Phase absent;
  return run != nullptr && run->phases.contains(phase) ? run->phases.at(phase) : absent;
}

double seconds(Run run, const std::string& phase) { return phase_of(run, phase).seconds; }

double result_of(Run run, const std::string& key) {
  return run != nullptr && run->result.contains(key) ? run->result.at(key) : unknown;
}

std::string setting_of(Run run, const std::string& name, const std::string& fallback) {
  return run->settings.contains(name) ? run->settings.at(name) : fallback;
}

bool on_gpu(Run run) { return run->backend == "cuda"; }

bool on_one_core(Run run) { return !on_gpu(run) && run->threads == 1; }

bool fits_in_cache(Run run) { return std::ranges::count(run->flags, "fits-in-cache") > 0; }

int backend_order(Run run) {
  if (on_gpu(run)) return 2;
  return run->backend == "serial" ? 0 : 1;
}

std::string place_of(Run run) {
  std::string place = on_gpu(run) ? "CUDA" : "Serial";
  if (run->backend == "openmp") place = "OpenMP, " + counted(run->threads, "thread");
  return run->machine.empty() ? place : fmt::format("{} [{}]", place, run->machine);
}

std::string variant_of(Run run) {
  if (run->tuning.empty()) return run->variant.name;
  return fmt::format("{} ({})", run->variant.name, spelled(run->tuning));
}

std::string variant_and_place(Run run) { return variant_of(run) + " on " + place_of(run); }

std::string settings_of(Run run) { return spelled(run->settings); }

std::string size_of(Run run) {
  if (std::isnan(run->size)) return "";
  return run->size_option + " " + format_as(Format::count, run->size);
}

std::string problem_of(Run run) {
  const std::string problem = joined({size_of(run), settings_of(run)});
  return problem.empty() ? "the default problem" : problem;
}

std::string block_of(Run run) { return run->block; }

Label both(Label first, Label second) {
  return [first = std::move(first), second = std::move(second)](Run run) {
    return joined({first(run), second(run)});
  };
}

Runs Runs::where(const std::function<bool(Run)>& wanted) const {
  Runs kept;
  std::ranges::copy_if(runs_, std::back_inserter(kept.runs_), wanted);
  return kept;
}

Runs Runs::variant(const std::string& name) const {
  return where([&](Run run) { return run->variant.name == name; });
}

Runs Runs::backend(const std::string& name) const {
  return where([&](Run run) { return run->backend == name; });
}

Runs Runs::like(Run other, const Label& label) const {
  if (other == nullptr) return {};
  const std::string wanted = label(other);
  return where([&](Run run) { return label(run) == wanted; });
}

Runs Runs::unforced() const {
  return where([](Run run) { return run->tuning.empty(); });
}

Runs Runs::without_scaling_steps() const {
  std::map<std::string, int> most_threads;
  for (Run run : backend("openmp")) {
    most_threads[run->machine] = std::max(most_threads[run->machine], run->threads);
  }
  return where([&](Run run) {
    return run->backend != "openmp" || run->threads == most_threads[run->machine];
  });
}

std::vector<Runs> Runs::by(const Label& label) const {
  std::vector<Runs> groups;
  std::map<std::string, std::size_t> places;
  for (Run run : runs_) {
    const auto [place, is_new] = places.try_emplace(label(run), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].runs_.push_back(run);
  }
  return groups;
}

Runs Runs::richest(const Label& group, const Label& variety) const {
  const std::vector<Runs> groups = by(group);
  if (groups.empty()) return {};
  return *std::ranges::max_element(groups, {}, [&](const Runs& runs) {
    return std::pair(runs.count(variety), ordered_size(runs.first()));
  });
}

Runs Runs::fastest_by(const Label& label, const std::string& phase) const {
  Runs best;
  for (const Runs& group : by(label)) {
    Run winner = group.fastest(phase);
    best.runs_.push_back(winner != nullptr ? winner : group.first());
  }
  return best;
}

Runs Runs::sorted(const Quantity& key) const {
  Runs known = where([&](Run run) { return !std::isnan(key(run)); });
  std::ranges::stable_sort(known.runs_, {}, key);
  return known;
}

Run Runs::fastest(const std::string& phase) const {
  return most([&](Run run) { return -seconds(run, phase); });
}

Run Runs::most(const Quantity& quantity) const {
  return sorted([&](Run run) { return -quantity(run); }).first();
}

Runs Runs::largest() const { return like(most(ordered_size), size_of); }

}  // namespace penta::report
