#include "baselines/distance/baselines.hpp"

namespace penta::distance {

Solver reference(const Request& request, const Problem& problem) {
  const auto sum_squares = []<class T>(Pairs<T> pairs, Stopwatch& stopwatch) {
    return stopwatch.time("kernel", [&] {
      SumOf<T> sum;
      for (std::int64_t i = 0; i < pairs.size; ++i) sum += pairs.square(i);
      return sum;
    });
  };
  return std::visit([&](const auto& points) { return make_solver(request, points, sum_squares); },
                    problem.points);
}

}  // namespace penta::distance
