#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/workload.hpp"

namespace penta {

/// What `penta nodes` demands of a case, by phase.
struct Limits {
  std::map<std::string, double> min_rate;  ///< in the workload's unit
  std::map<std::string, double> max_seconds;

  /// Keeps the stricter of each.
  void tighten(const Limits& other);
};

/// One point of a plan: a command line to be timed.
struct PlannedCase {
  /// Made of workload, options, environment and `keep` alone, so the same in every folder and on
  /// every machine. It is safe as a file name.
  std::string id;
  std::string workload;
  std::string variant;
  std::string backend;  ///< "serial", "openmp" or "cuda"
  int threads = 1;      ///< host threads asked for; 0 for all that the sweep may use
  std::string size;     ///< the value of the workload's size option; empty for its default
  std::string block;    ///< as typed; empty for the variant's default
  OptionTexts options;  ///< all of the above and the rest, as typed, without `threads` when 0
  std::map<std::string, std::string> environment;
  std::vector<std::string> tags;  ///< of every entry of the plan that asks for it
  std::string keep;               ///< the extension of the `--out` file to store, or empty
  Limits limits;

  [[nodiscard]] bool has_tag(const std::string& tag) const;

  /// The shell command that runs it alone: `penta matmul --backend cuda --size 1024 ...`.
  [[nodiscard]] std::string command() const;

  /// A short name for progress lines: "matmul tuned cuda size=1024".
  [[nodiscard]] std::string label() const;
};

/// The value of PlannedCase::id for the case's other members.
std::string identify(const PlannedCase& planned);

void to_json(Json& json, const PlannedCase& planned);
void from_json(const Json& json, PlannedCase& planned);

}  // namespace penta
