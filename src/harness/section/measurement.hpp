#pragma once

/// The passed cases of a sweep, as a report sees them.
///
/// A figure that was not measured is NaN. It carries through arithmetic, and tables and charts
/// leave it out, so a report needs no special case for a plan that lacks a part.

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "document/content.hpp"
#include "harness/workload.hpp"

namespace penta::report {

struct Phase {
  double seconds = unknown;  ///< the median
  double spread = unknown;   ///< the standard deviation over the mean
  std::vector<double> repetitions = {};
  Work work = {};
  double rate = unknown;  ///< in the workload's unit
};

/// What the hardware under a case can do at most, as measured.
struct Limits {
  std::string scope;        ///< "one core", "8 cores", "one multiprocessor" or "the GPU"
  double fma = unknown;     ///< Gflop/s, in the case's precision
  double tensor = unknown;  ///< Gflop/s
  double memory = unknown;  ///< GB/s
  double upload = unknown;  ///< GB/s, from pinned host memory
};

using Settings = std::map<std::string, std::string>;

/// "method lu, precision f32".
std::string spelled(const Settings& settings);

struct Measurement {
  Variant variant;
  int rank = 0;  ///< its variant's place in the ladder
  std::string backend;
  int threads = 1;        ///< on the host
  double processors = 1;  ///< the cores or multiprocessors that it could keep busy
  std::string machine;    ///< a letter, where the results mix several CPUs or several GPUs

  std::string size_option;
  double size = unknown;
  Settings settings;     ///< the other options that define the problem, but those at their default
  Settings tuning;       ///< options and environment that change only the speed
  Settings environment;  ///< that part of the tuning

  std::string block;                     ///< as launched: "256" or "16x16"; empty for none
  double block_threads = unknown;        ///< threads a team
  std::map<std::string, Phase> phases;   ///< those that took any time
  std::map<std::string, double> result;  ///< its numbers; of an array, the first
  Limits limits;

  std::vector<std::string> plans;  ///< those that ask for it
  std::vector<std::string> flags;
  std::string command;
  std::filesystem::path output;  ///< the `--out` file that the plan kept, or empty
};

/// Null stands for a case that the results lack.
using Run = const Measurement*;

const Phase& phase_of(Run run, const std::string& phase);
double seconds(Run run, const std::string& phase);
double result_of(Run run, const std::string& key);
std::string setting_of(Run run, const std::string& name, const std::string& fallback = {});

bool on_gpu(Run run);
bool on_one_core(Run run);
/// Whether the sweep flagged it so.
bool fits_in_cache(Run run);
/// Serial, then OpenMP, then CUDA.
int backend_order(Run run);

/// Labels for people, which also serve as the keys to group runs by.
std::string place_of(Run run);           ///< "Serial", "OpenMP, 16 threads", "CUDA"
std::string variant_of(Run run);         ///< "tuned", "tuned (tile small)"
std::string variant_and_place(Run run);  ///< "tuned on CUDA"
std::string settings_of(Run run);        ///< "method lu, precision f32"; empty for the defaults
std::string size_of(Run run);            ///< "grid 128"
std::string problem_of(Run run);         ///< "grid 128, method lu"
std::string block_of(Run run);

using Label = std::function<std::string(Run)>;
using Quantity = std::function<double(Run)>;

/// Both labels, with a comma between.
Label both(Label first, Label second);

/// A list of runs, to be narrowed down: `runs.variant("tiled").backend("cuda").fastest("kernel")`.
class Runs {
 public:
  Runs() = default;
  explicit Runs(std::vector<Run> runs) : runs_(std::move(runs)) {}

  [[nodiscard]] Runs where(const std::function<bool(Run)>& wanted) const;
  [[nodiscard]] Runs variant(const std::string& name) const;
  [[nodiscard]] Runs backend(const std::string& name) const;
  /// Those with the same label as `other`.
  [[nodiscard]] Runs like(Run other, const Label& label) const;
  /// Those with no forced inner kernel, tile or environment.
  [[nodiscard]] Runs unforced() const;
  /// Those on the GPU, and for each CPU those on Serial and on the most threads.
  [[nodiscard]] Runs without_scaling_steps() const;

  /// One list for each label, in the order that the labels first appear.
  [[nodiscard]] std::vector<Runs> by(const Label& label) const;
  /// The one of those lists with the most distinct labels of another kind; of equals, the largest.
  [[nodiscard]] Runs richest(const Label& group, const Label& variety) const;
  /// The fastest run for each label.
  [[nodiscard]] Runs fastest_by(const Label& label, const std::string& phase) const;
  [[nodiscard]] Runs sorted(const Quantity& key) const;

  /// These are null for an empty list.
  [[nodiscard]] Run first() const { return runs_.empty() ? nullptr : runs_.front(); }
  [[nodiscard]] Run last() const { return runs_.empty() ? nullptr : runs_.back(); }
  [[nodiscard]] Run fastest(const std::string& phase) const;
  [[nodiscard]] Run most(const Quantity& quantity) const;
  /// The runs of the largest size.
  [[nodiscard]] Runs largest() const;

  [[nodiscard]] std::size_t count(const Label& label) const { return by(label).size(); }
  [[nodiscard]] std::size_t size() const { return runs_.size(); }
  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] auto begin() const { return runs_.begin(); }
  [[nodiscard]] auto end() const { return runs_.end(); }

 private:
  std::vector<Run> runs_;
};

}  // namespace penta::report
