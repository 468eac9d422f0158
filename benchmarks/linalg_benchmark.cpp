/// The library's calls in f64, each beside the vendor's. A benchmark is
/// named BACKEND/CALL/LAYOUT/N. Our call and the peer's take turns on the same random input, the
/// peer always in its own column-major layout, and their results must agree.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/library.hpp"
#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "harness/timing.hpp"

namespace penta::benchmarks {
namespace {

using baselines::LinalgCalls;

constexpr int repeats = 5;
constexpr Index few_columns = 5;

/// The factors of a random matrix magnify a difference in rounding about n times.
constexpr double most_difference = 1e-9;

struct Operands {
  BatchRef<const double> a;
  MatrixRef<const double> b;
  BatchRef<double> results;
};

struct Routine {
  std::string name;
  double flop_factor;  ///< its flops, over n² times the result's columns
  std::function<LinalgCalls::Call(LinalgCalls&, const Operands&)> prepare;
  std::vector<Index> cpu_sizes{64, 1024, 4096};
  std::vector<Index> gpu_sizes{64, 4096, 8192};
  int operands = 0;              ///< how many of a and b it reads
  bool definite_a = false;       ///< A has a large diagonal
  bool definite_result = false;  ///< the result starts with one, and only its lower triangle counts
  bool batched = false;
  std::optional<Index> columns{};  ///< of B and the result, which are otherwise square
};

/// The same call on a skinny right-hand side.
Routine with_columns(Routine routine, Index columns) {
  routine.name += "_" + std::to_string(columns) + "col";
  routine.columns = columns;
  return routine;
}

std::vector<Routine> routines() {
  std::vector<Routine> all;
  for (const std::string form : {"nn", "nt", "tn", "tt"}) {
    all.push_back({.name = "gemm_" + form,
                   .flop_factor = 2,
                   .prepare =
                       [form](LinalgCalls& calls, const Operands& m) {
                         const auto a = m.a.first;
                         return calls.gemm(1.5, form[0] == 't' ? a.transposed() : a,
                                           form[1] == 't' ? m.b.transposed() : m.b, 0.5,
                                           m.results.first);
                       },
                   .operands = 2});
    if (form[1] == 'n') all.push_back(with_columns(all.back(), few_columns));
  }
  for (const bool transposed : {false, true}) {
    const std::string form = transposed ? "t" : "n";
    all.push_back({.name = "syrk_" + form,
                   .flop_factor = 1,
                   .prepare =
                       [transposed](LinalgCalls& calls, const Operands& m) {
                         const auto a = m.a.first;
                         return calls.syrk(1.5, transposed ? a.transposed() : a, 0.5,
                                           m.results.first);
                       },
                   .operands = 1});
    all.push_back({.name = "solve_" + form,
                   .flop_factor = 1,
                   .prepare =
                       [transposed](LinalgCalls& calls, const Operands& m) {
                         return calls.solve(m.a.first, transposed, m.results.first);
                       },
                   .operands = 1,
                   .definite_a = true});
    const Routine solve = all.back();
    for (const Index columns : {Index{1}, few_columns}) all.push_back(with_columns(solve, columns));
  }
  all.push_back({.name = "lu_pivoted",
                 .flop_factor = 2.0 / 3,
                 .prepare = [](LinalgCalls& calls,
                               const Operands& m) { return calls.lu_pivoted(m.results.first); },
                 .gpu_sizes = {64, 1024, 4096, 16384}});
  all.push_back({.name = "cholesky",
                 .flop_factor = 1.0 / 3,
                 .prepare = [](LinalgCalls& calls,
                               const Operands& m) { return calls.cholesky(m.results.first); },
                 .definite_result = true});
  all.push_back(
      {.name = "cholesky_inverse",
       .flop_factor = 2.0 / 3,
       .prepare = [](LinalgCalls& calls,
                     const Operands& m) { return calls.cholesky_inverse(m.results.first); },
       .gpu_sizes = {64, 1024, 4096, 16384},
       .definite_result = true});
  all.push_back({.name = "batched_cholesky",
                 .flop_factor = 1.0 / 3,
                 .prepare = [](LinalgCalls& calls,
                               const Operands& m) { return calls.batched_cholesky(m.results); },
                 .cpu_sizes = {8, 16, 32, 64, 128},
                 .gpu_sizes = {16, 32, 64, 128, 256, 512, 1024},
                 .definite_result = true,
                 .batched = true});
  all.push_back(
      {.name = "batched_cholesky_solve",
       .flop_factor = 2,
       .prepare = [](LinalgCalls& calls,
                     const Operands& m) { return calls.batched_cholesky_solve(m.a, m.results); },
       .cpu_sizes = all.back().cpu_sizes,
       .gpu_sizes = all.back().gpu_sizes,
       .operands = 1,
       .definite_a = true,
       .batched = true,
       .columns = 1});
  return all;
}

struct Setting {
  Backend backend;
  Routine routine;
  bool row_major;
  Index n;

  [[nodiscard]] Index columns() const { return routine.columns.value_or(n); }

  /// Enough to leave the L2 caches, and two for each processor at least.
  [[nodiscard]] Index count() const {
    if (!routine.batched) return 1;
    const Index processors = processor_count(backend);
    if (backend == Backend::cuda) return processors * std::max<Index>(2, (1 << 20) / (n * n));
    return std::max(2 * processors, (1 << 22) / (n * n));
  }
};

/// One library's matrices, and its times.
class Trial {
 public:
  Trial(Library& memory, LinalgCalls& calls, const Setting& setting, bool row_major)
      : memory_(memory),
        shift_(2 * std::sqrt(static_cast<double>(setting.n)) + 2),
        definite_(setting.routine.definite_result) {
    const Index n = setting.n;
    const auto make = [&](Index count, Index cols) {
      storage_.push_back(memory.allocate(count * n * cols));
      return BatchRef<double>{
          {storage_.back().get(), n, cols, row_major ? cols : 1, row_major ? 1 : n},
          count,
          n * cols};
    };
    const BatchRef<double> a = make(setting.routine.operands > 0 ? setting.count() : 0, n);
    const BatchRef<double> b = make(setting.routine.operands > 1 ? 1 : 0, setting.columns());
    memory.fill(a, 1, setting.routine.definite_a ? shift_ : 0);
    memory.fill(b, 2, 0);
    results_ = make(setting.count(), setting.columns());
    call_ = setting.routine.prepare(calls, {a.as_const(), b.first.as_const(), results_});
    run();  // to warm up
    seconds_.clear();
  }

  double run() {
    memory_.fill(results_, 3, definite_ ? shift_ : 0);
    fence();
    Stopwatch stopwatch;
    stopwatch.time("call", call_);
    return seconds_.emplace_back(stopwatch.seconds().at("call"));
  }

  [[nodiscard]] double median_seconds() const { return median(seconds_); }
  [[nodiscard]] BatchRef<const double> results() const { return results_.as_const(); }

 private:
  Library& memory_;
  double shift_;
  bool definite_;
  std::vector<std::shared_ptr<double>> storage_;
  BatchRef<double> results_;
  LinalgCalls::Call call_;
  std::vector<double> seconds_;
};

/// Returns whether the results agree.
bool compare(benchmark::State& state, const Setting& setting) {
  const std::unique_ptr<Library> library = library_on(setting.backend);
  const std::unique_ptr<LinalgCalls> vendor = baselines::linalg_peer(setting.backend);
  Trial ours(*library, *library, setting, setting.row_major);
  std::optional<Trial> peer;
  if (vendor) peer.emplace(*library, *vendor, setting, false);
  for ([[maybe_unused]] const auto iteration : state) {
    if (peer) peer->run();
    state.SetIterationTime(ours.run());
  }

  const double gigaflops = setting.routine.flop_factor * std::pow(setting.n, 2) *
                           static_cast<double>(setting.columns() * setting.count()) * 1e-9;
  state.counters["ours_gflops"] = gigaflops / ours.median_seconds();
  if (!peer) {
    state.SetLabel("not checked: this build has no peer");
    return true;
  }
  const double difference =
      library->difference(ours.results(), peer->results(), setting.routine.definite_result);
  state.counters["peer_gflops"] = gigaflops / peer->median_seconds();
  state.counters["ratio"] = peer->median_seconds() / ours.median_seconds();
  state.counters["difference"] = difference;
  state.SetLabel(vendor->name());
  return difference <= most_difference;
}

void add_benchmark(const Setting& setting, bool& failed) {
  const std::string name = std::string(name_of(setting.backend)) + "/" + setting.routine.name +
                           (setting.row_major ? "/right/" : "/left/") + std::to_string(setting.n);
  const auto body = [setting, &failed](benchmark::State& state) {
    try {
      if (compare(state, setting)) return;
      state.SkipWithError("the result differs from the peer's");
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
    failed = true;
  };
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(repeats)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

/// Without `sizes`, each call has its own.
int run_benchmarks(const std::vector<Index>& sizes) {
  const Runtime runtime;
  bool failed = false;
  for (const Backend backend : built_backends()) {
    for (const Routine& routine : routines()) {
      const auto& own = backend == Backend::cuda ? routine.gpu_sizes : routine.cpu_sizes;
      for (const Index n : sizes.empty() ? own : sizes) {
        for (const bool row_major : {false, true})
          add_benchmark({backend, routine, row_major, n}, failed);
      }
    }
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 || failed ? 1 : 0;
}

}  // namespace
}  // namespace penta::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<penta::Index> sizes;
  for (const std::string_view word : std::span(argv + 1, argv + argc)) {
    const auto n = penta::parse_exactly<penta::Index>(word).value_or(0);
    if (n < 1 || n > 1'000'000) {
      std::cerr << "linalg_benchmark: '" << word
                << "' is neither an option nor a size from 1 to 1000000\n";
      return 2;
    }
    sizes.push_back(n);
  }
  try {
    return penta::benchmarks::run_benchmarks(sizes);
  } catch (const std::exception& error) {
    std::cerr << "linalg_benchmark: " << error.what() << '\n';
    return 1;
  }
}
