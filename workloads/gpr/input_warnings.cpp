/// Input for which the right answer to the problem is not the answer that the user wanted.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "workloads/gpr/input.hpp"

namespace penta::gpr {
namespace {

/// A move by this share of the length scale, or of the values' range, shows in the third digit.
constexpr double harmless_move = 1e-3;

/// The covariance at this many length scales is about 1e-4 of the signal variance.
constexpr double reach = 3;

void warn_of_lost_digits(const Problem& problem, const Frame& frame, Input& input) {
  const auto warn = [&](Index column, double in_f32, double scale, const std::string& of_what,
                        const std::string& remedy) {
    const double in_reading = input.grid == 0 ? input.table.rounding[column] : 0;
    if (scale == 0 || in_reading + in_f32 <= harmless_move * scale) return;
    const bool f32 = in_f32 > in_reading;
    input.remarks.warnings.push_back(
        fmt::format("rounding to {} moved {} by up to {:.2g}, where {} is {:.3g}; {}",
                    f32 ? "f32" : "f64", input.names[column], in_reading + in_f32, of_what, scale,
                    f32 ? remedy : "subtract a common offset in the file"));
  };
  const gp::Points& given = input.sample.points;
  const double length_scale = problem.hyperparameters.length_scale;
  for (Index axis = 0; axis < given.dimensions; ++axis) {
    const gp::Interval extent = given.extent(axis);
    double moved = 0;
    const auto measure = [&](const gp::Points& exact, const gp::Points& rounded) {
      for (Index i = 0; i < exact.count(); ++i) {
        const double x = exact[i][axis];
        if (std::abs(x - extent.middle()) > extent.width() / 2 + reach * length_scale) continue;
        moved = std::max(moved, std::abs(x - frame.origin(axis) - rounded[i][axis]));
      }
    };
    measure(given, problem.sample.points);
    measure(input.queries, problem.queries);
    warn(axis, moved, length_scale, "the length scale", "use --precision f64");
  }

  const std::vector<double>& values = input.sample.values;
  double moved = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    moved = std::max(moved, std::abs(values[i] - frame.prior_mean() - problem.sample.values[i]));
  }
  const auto [low, high] = std::ranges::minmax(values);
  warn(given.dimensions, moved, high - low, "its range", "use --center, or --precision f64");
}

bool has_point_in_reach(const Input& input, std::span<const double> query, double length_scale) {
  const auto in_reach = [&](const auto& coordinate_of) {
    double square = 0;
    for (std::size_t axis = 0; axis < query.size(); ++axis) {
      const double step = (query[axis] - coordinate_of(axis)) / length_scale;
      square += step * step;
    }
    return square <= reach * reach;
  };
  if (const auto m = static_cast<double>(input.grid); m > 0) {  // its nearest point is known
    return in_reach([&](std::size_t axis) {
      return std::clamp(std::round(query[axis] * (m + 1)), 1.0, m) / (m + 1);
    });
  }
  for (Index i = 0; i < input.sample.size(); ++i) {
    if (in_reach([&](std::size_t axis) { return input.sample.points[i][axis]; })) return true;
  }
  return false;
}

void warn_of_queries_out_of_reach(const Problem& problem, Input& input) {
  const double length_scale = problem.hyperparameters.length_scale;
  Index count = 0;
  Index first = 0;
  for (Index query = 0; query < input.queries.count(); ++query) {
    if (!has_point_in_reach(input, input.queries[query], length_scale) && count++ == 0) {
      first = query;
    }
  }
  if (count == 0) return;
  input.remarks.warnings.push_back(fmt::format(
      "no point is in reach of the query {}{}, at a length scale of {:.3g}, so the mean there is "
      "only the prior's{}",
      input.query_name(first), count > 1 ? fmt::format(" or of {} more", count - 1) : "",
      length_scale, problem.fit ? "" : "; give another --length-scale, or --fit"));
}

}  // namespace

void warn_of_input(const Problem& problem, const Frame& frame, Input& input) {
  warn_of_lost_digits(problem, frame, input);
  warn_of_queries_out_of_reach(problem, input);
}

}  // namespace penta::gpr
