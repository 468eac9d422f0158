#include "harness/section/runs.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "core/text.hpp"

namespace penta::report {
namespace {

/// A size to order by, with the unknown one first.
double ordered_size(Run run) { return std::isnan(run->size) ? 0 : run->size; }

Quantity speed_in(const std::string& phase) {
  return [phase](Run run) { return 1 / seconds(run, phase); };
}

}  // namespace

double size_value(Run run) { return run->size; }

double block_value(Run run) { return run->block_threads; }

double rank_value(Run run) { return run->rank; }

Quantity seconds_in(const std::string& phase) {
  return [phase](Run run) { return seconds(run, phase); };
}

Quantity rate_in(const std::string& phase) {
  return [phase](Run run) { return rate(run, phase); };
}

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

Runs Runs::main_place() const {
  const Runs top = like(most(backend_order), [](Run run) { return run->backend; });
  return top.like(top.most([](Run run) { return run->threads; }), place_of);
}

Runs Runs::default_tuning() const {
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

Runs Runs::most_varied(const Label& group, const Label& variety) const {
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
  Runs known = where([&](Run run) { return key(run).known(); });
  std::ranges::stable_sort(known.runs_, {}, [&](Run run) { return key(run).number; });
  return known;
}

Run Runs::fastest(const std::string& phase) const {
  Runs candidates;
  for (const Runs& blocks : by(variant_and_place)) {
    const Runs trusted = blocks.where([&](Run run) { return seconds(run, phase).trusted(); });
    if (Run best = (trusted.empty() ? blocks : trusted).most(speed_in(phase)))
      candidates.runs_.push_back(best);
  }
  return candidates.most(speed_in(phase));
}

Runs Runs::leaders(const std::string& phase) const {
  const Value best = seconds(most(speed_in(phase)), phase);
  return where([&](Run run) { return ties(seconds(run, phase), best); });
}

Run Runs::most(const Quantity& quantity) const {
  const Runs known = where([&](Run run) { return quantity(run).known(); });
  if (known.empty()) return nullptr;
  return *std::ranges::max_element(known, {}, [&](Run run) { return quantity(run).number; });
}

Runs Runs::largest() const { return like(most(ordered_size), size_of); }

std::string listed(const Runs& runs, const Label& label) {
  std::vector<std::string> words;
  for (const Runs& alike : runs.by(label)) words.push_back(label(alike.first()));
  return join_words(words, "and");
}

double largest_difference(const Runs& runs, Run run, const std::string& key) {
  double largest = unknown;
  for (Run other : runs) {
    if (other != run)
      largest = std::fmax(largest, std::abs(result_of(other, key) - result_of(run, key)));
  }
  return largest;
}

}  // namespace penta::report
