#include "workloads/logistic/check.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "workloads/logistic/binning.hpp"
#include "workloads/logistic/orbits.hpp"

namespace penta::logistic {
namespace {

constexpr std::int64_t replayed_columns = 4;
constexpr std::int64_t replayed_iterates = std::int64_t{1} << 22;  ///< for each of them

Count total_of(std::span<const Count> bins) {
  return std::accumulate(bins.begin(), bins.end(), Count{0});
}

std::int64_t bookkeeping_faults(const Problem& problem, std::span<const Count> bins,
                                const double* density) {
  const Count total = total_of(bins);
  const auto iterations = static_cast<Count>(problem.iterations);
  std::int64_t faults = total % iterations != 0 || total > problem.starts * iterations ? 1 : 0;
  const auto highest = static_cast<double>(std::max(std::ranges::max(bins), Count{1}));
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (density[bin] != static_cast<double>(bins[bin]) / highest) ++faults;
  }
  return faults;
}

/// The bins must hold what the first starts put there, and as many orbits as last. Where all the
/// starts can be afforded, as at the defaults, that leaves no freedom.
template <class Real>
std::int64_t replay_faults(const Problem& problem, std::int64_t column,
                           std::span<const Count> bins) {
  const Orbits<Real> orbits(problem, column);
  const Binning binning(problem.bins);
  const std::int64_t affordable = replayed_iterates / (problem.transient + problem.iterations);
  std::vector<Count> replayed(bins.size());
  for (std::int64_t start = 0; start < std::min(problem.starts, affordable); ++start) {
    orbits.count(start, [&](Real x, int weight) { replayed[binning.bin(x)] += weight; });
  }
  Count total = total_of(replayed);
  for (std::int64_t start = affordable; start < problem.starts; ++start) {
    if (Real x = 0; orbits.find_lasting(start, x)) total += problem.iterations;
  }

  std::int64_t faults = total_of(bins) != total ? 1 : 0;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (bins[bin] < replayed[bin]) ++faults;
  }
  return faults;
}

}  // namespace

Check check_diagram(const Problem& problem, const Diagram& diagram) {
  const std::int64_t replay_stride = blocks_to_cover(problem.a_steps, replayed_columns);
  std::int64_t faults = 0;
  for (std::int64_t column = 0; column < problem.a_steps; ++column) {
    const auto bins = std::span(diagram.counts).subspan(column * problem.bins, problem.bins);
    faults += bookkeeping_faults(problem, bins, &diagram.density[column * problem.bins]);
    if ((problem.a_steps - 1 - column) % replay_stride != 0) continue;
    faults += with_real(problem.precision, [&]<class Real>(Real /*precision*/) {
      return replay_faults<Real>(problem, column, bins);
    });
  }
  return {.error = static_cast<double>(faults),
          .tolerance = 0,
          .method = "totals and scaling of every a, and orbits replayed on the host"};
}

Check compare_diagrams(const Diagram& diagram, const Diagram& reference) {
  std::int64_t differing = 0;
  for (std::size_t cell = 0; cell < diagram.counts.size(); ++cell) {
    if (diagram.counts[cell] != reference.counts[cell] ||
        diagram.density[cell] != reference.density[cell]) {
      ++differing;
    }
  }
  return {.error = static_cast<double>(differing),
          .tolerance = 0,
          .method = "every count against the reference"};
}

}  // namespace penta::logistic
