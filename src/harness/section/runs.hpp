#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "harness/section/measurement.hpp"

namespace penta::report {

using Label = std::function<std::string(Run)>;
using Quantity = std::function<Value(Run)>;

/// Both labels, with a comma between.
Label both(Label first, Label second);

double size_value(Run run);
double block_value(Run run);
double rank_value(Run run);
Quantity seconds_in(const std::string& phase);
Quantity rate_in(const std::string& phase);

/// A list of runs, to be narrowed down: `runs.variant("tiled").backend("cuda").fastest("kernel")`.
/// Each step reads the whole list, so split a long one with by() before searching it for each run.
class Runs {
 public:
  Runs() = default;
  explicit Runs(std::vector<Run> runs) : runs_(std::move(runs)) {}

  [[nodiscard]] Runs where(const std::function<bool(Run)>& wanted) const;
  [[nodiscard]] Runs variant(const std::string& name) const;
  [[nodiscard]] Runs backend(const std::string& name) const;
  /// Those with the same label as `other`.
  [[nodiscard]] Runs like(Run other, const Label& label) const;
  /// Those on the GPU or, without any, on the most threads.
  [[nodiscard]] Runs main_place() const;
  /// Those with no forced inner kernel, tile or environment.
  [[nodiscard]] Runs default_tuning() const;
  /// Those on the GPU, and for each CPU those on Serial and on the most threads.
  [[nodiscard]] Runs without_scaling_steps() const;
  /// Those of the largest size.
  [[nodiscard]] Runs largest() const;

  /// One list for each label, in the order that the labels first appear.
  [[nodiscard]] std::vector<Runs> by(const Label& label) const;
  /// The one of those lists with the most distinct labels of another kind; of equals, the largest.
  [[nodiscard]] Runs most_varied(const Label& group, const Label& variety) const;
  /// The fastest run for each label.
  [[nodiscard]] Runs fastest_by(const Label& label, const std::string& phase) const;
  /// Without those whose key is unknown.
  [[nodiscard]] Runs sorted(const Quantity& key) const;

  /// These are null for an empty list.
  [[nodiscard]] Run first() const { return runs_.empty() ? nullptr : runs_.front(); }
  [[nodiscard]] Run last() const { return runs_.empty() ? nullptr : runs_.back(); }
  /// A flagged run gives way to one without a flag only of its own variant and place: a slower
  /// baseline in its place would overstate a lead.
  [[nodiscard]] Run fastest(const std::string& phase) const;
  /// The fastest run, and those that tie with it.
  [[nodiscard]] Runs leaders(const std::string& phase) const;
  [[nodiscard]] Run most(const Quantity& quantity) const;

  [[nodiscard]] std::size_t count(const Label& label) const { return by(label).size(); }
  [[nodiscard]] std::size_t size() const { return runs_.size(); }
  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] auto begin() const { return runs_.begin(); }
  [[nodiscard]] auto end() const { return runs_.end(); }

 private:
  std::vector<Run> runs_;
};

/// "a, b and c".
std::string listed(const Runs& runs, const Label& label);

/// How far the result `key` of any other run is from that of `run`. Unknown without another.
double largest_difference(const Runs& runs, Run run, const std::string& key);

}  // namespace penta::report
