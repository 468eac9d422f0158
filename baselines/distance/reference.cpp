#include "baselines/distance/baselines.hpp"

namespace penta::distance {
namespace {

template <class T>
Sum plain_loop(const PointsOf<T>& points, double scale) {
  SumOf<T> sum;
  for (std::int64_t i = 0; i < points.size(); ++i)
    sum += squared_difference(points.p[i], points.q[i], scale);
  return sum;
}

class Reference : public Solver {
 public:
  explicit Reference(const Points& points) : points_(points) {}

  Sum sum_squares(Stopwatch& stopwatch, double scale) override {
    Sum sum;
    stopwatch.time("kernel", [&] {
      sum = std::visit([&](const auto& points) { return plain_loop(points, scale); }, points_);
    });
    return sum;
  }

 private:
  const Points& points_;
};

}  // namespace

std::unique_ptr<Solver> make_reference(const Request& /*request*/, const Points& points) {
  return std::make_unique<Reference>(points);
}

}  // namespace penta::distance
