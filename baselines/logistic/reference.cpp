// One orbit after another, on one core.

#include <algorithm>
#include <memory>
#include <span>

#include "workloads/logistic/binning.hpp"
#include "workloads/logistic/orbits.hpp"
#include "workloads/logistic/solver.hpp"

namespace penta::logistic {
namespace {

template <class Real>
void fill_diagram(const Problem& problem, Diagram& diagram) {
  const Binning binning(problem.bins);
  for (std::int64_t column = 0; column < problem.a_steps; ++column) {
    const Orbits<Real> orbits(problem, column);
    const auto bins = std::span(diagram.counts).subspan(column * problem.bins, problem.bins);
    std::ranges::fill(bins, 0);
    for (std::int64_t start = 0; start < problem.starts; ++start) {
      orbits.count(start, [&](Real x, int weight) { bins[binning.bin(x)] += weight; });
    }
    const auto highest = static_cast<double>(std::max(std::ranges::max(bins), Count{1}));
    std::ranges::transform(bins, &diagram.density[column * problem.bins],
                           [&](Count count) { return static_cast<double>(count) / highest; });
  }
}

class Reference final : public Solver {
 public:
  Reference(const Problem& problem, Diagram& diagram) : problem_(problem), diagram_(diagram) {}

  void run(Stopwatch& stopwatch) override {
    stopwatch.time("kernel", [&] {
      with_real(problem_.precision,
                [&]<class Real>(Real /*precision*/) { fill_diagram<Real>(problem_, diagram_); });
    });
  }

 private:
  Problem problem_;
  Diagram& diagram_;
};

std::unique_ptr<Solver> make_reference(const Request& /*request*/, const Problem& problem,
                                       Diagram& diagram) {
  return std::make_unique<Reference>(problem, diagram);
}

}  // namespace

void add_baselines() {
  variant_table().add(
      {.name = "reference",
       .role = Role::reference,
       .description = "A plain sequential loop on the host, one orbit after another.",
       .takes_block = false},
      make_reference);
}

}  // namespace penta::logistic
