#pragma once

/// A workload as commands, sweeps and reports see it. definition.hpp is how to write one.

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/memory.hpp"
#include "core/stopwatch.hpp"
#include "core/work.hpp"
#include "harness/check.hpp"
#include "harness/options.hpp"
#include "harness/request.hpp"
#include "harness/variants.hpp"

namespace penta {

using Json = nlohmann::ordered_json;

/// What the readable summary says of a run's input and answer.
struct Remarks {
  std::vector<std::pair<std::string, std::string>> lines;  ///< label and text
  std::vector<std::string> warnings;                       ///< these go into the JSON as well
};

struct Summary;  // in outcome.hpp, which keeps the JSON library out of kernel files

/// A problem with its input read and its memory allocated, ready to be solved by one variant.
class Case {
 public:
  virtual ~Case() = default;

  /// Solves it from the start, in timed phases. The caller times `total` around this, and calls
  /// it several times; the members below describe the last run.
  virtual void run(Stopwatch& stopwatch) = 0;

  /// The independent check; under `--verify full`, also the comparison with `reference`.
  [[nodiscard]] virtual std::vector<Check> check() = 0;

  /// Fills `params` and `result`, both empty objects, and says the same for people.
  virtual void describe(Json& params, Json& result, Remarks& remarks) = 0;

  /// Writes `--out`. Called only after the checks have passed.
  virtual void write_outputs() {}

  [[nodiscard]] virtual Precision precision() const = 0;
  [[nodiscard]] virtual PhaseWork work() const = 0;
  [[nodiscard]] virtual std::optional<Launch> launch() const = 0;
};

enum class RateKind {
  flops,  ///< Gflop/s
  bytes,  ///< GB/s
  items,  ///< millions a second
};

/// Built-in input that `penta generate` can write as a file.
struct DataSet {
  std::string name;
  std::int64_t rows = 0;  ///< unless `--size` says otherwise
  void (*write)(const std::filesystem::path& path, std::int64_t rows) = nullptr;
};

struct Description {
  std::string name;
  std::string title;
  std::vector<Option> options;      ///< beyond those that every workload takes
  std::string size_option;          ///< the one that a plan's `sizes` sets
  std::vector<std::string> phases;  ///< in order, without `total`
  std::string main_phase;           ///< the one that speedups compare
  RateKind rate = RateKind::flops;
  std::string items = {};  ///< what Work::items counts, such as "pairs"
  bool two_dimensional_blocks = false;
  std::vector<DataSet> data_sets = {};
  /// What `penta verify` tries, as options such as "--size 17". If empty, a range of odd sizes.
  std::vector<std::string> awkward_inputs = {};
};

/// The size of a request, worked out without a Runtime and without reading its files.
struct Estimate {
  PhaseWork work;
  Footprint footprint;
};

class Workload {
 public:
  virtual ~Workload() = default;

  [[nodiscard]] virtual const Description& description() const = 0;
  [[nodiscard]] virtual const std::vector<Variant>& variants() const = 0;

  /// Throws InputError for options that make no sense together, so it also validates a request.
  /// Counts that depend on a file are zero.
  [[nodiscard]] virtual Estimate estimate(const Request& request) const = 0;

  /// Reads or generates the input, checks that it fits, and allocates. Needs a Runtime.
  [[nodiscard]] virtual std::unique_ptr<Case> prepare(const Request& request) const = 0;
};

/// The options of every workload, then this one's own.
std::vector<Option> all_options(const Workload& workload);

/// Throws InputError, listing the variants, for an unknown name. Letter case is ignored.
const Variant& find_variant(const Workload& workload, const std::string& name);

/// The built back ends on which a variant runs, slowest first. None for a peer that was not built.
std::vector<Backend> usable_backends(const Variant& variant);

/// The same request, for the reference variant on its own back end.
Request reference_request(Request request, const Variant& reference);

/// Checks options, back end and variant. Needs no Runtime. Throws InputError.
Request parse_request(const Workload& workload, const OptionTexts& texts);

}  // namespace penta
