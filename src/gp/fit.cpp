/// Maximum likelihood. With K' = s (R + ratio · I), the best s is fᵀ (R + ratio · I)⁻¹ f / n, which
/// leaves a landscape over two variables: the logarithms of the length scale and of the ratio of
/// noise to signal. It often has several hills. A survey of small samples finds them, and the whole
/// sample is only used to climb the promising ones.

#include "gp/fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <penta/error.hpp>

#include "core/random.hpp"
#include "gp/climb.hpp"

namespace penta::gp {
namespace {

constexpr Index survey_size = 300;        ///< points in a sample that is surveyed
constexpr double rough_tolerance = 1e-3;  ///< enough to tell which of two hills is higher
constexpr Index hills_per_survey = 5;     ///< at that size; smaller samples can afford more
constexpr Place survey_spacing = {0.3, 1.5};
constexpr int most_survey_lines = 48;
constexpr double nowhere = -std::numeric_limits<double>::infinity();

/// The likelihood of one sample, at the best signal variance.
template <class T>
class Profile {
 public:
  Profile(const Sample& sample, const ModelMaker<T>& make_model) : model_(make_model(sample)) {
    model_->upload();
  }

  double operator()(const Place& place) {
    try {
      const Evidence unit = evidence_at(place);
      const double signal = unit.misfit / unit.size;
      const Evidence scaled{unit.size, static_cast<double>(unit.size),
                            unit.log_determinant + unit.size * std::log(signal)};
      const double height = scaled.log_marginal_likelihood();
      return std::isfinite(height) ? height : nowhere;
    } catch (const NotPositiveDefinite&) {
      return nowhere;
    }
  }

  Fit fit_at(const Place& place) {
    const Evidence unit = evidence_at(place);
    const double signal = unit.misfit / unit.size;
    return {{std::exp(place[0]), signal * std::exp(place[1]), signal}, evaluations_};
  }

 private:
  Evidence evidence_at(const Place& place) {
    ++evaluations_;
    return model_->train({std::exp(place[0]), std::exp(place[1]), 1});
  }

  std::unique_ptr<Model<T>> model_;
  int evaluations_ = 0;
};

/// The diagonal of the bounding box, or 1 if all points coincide.
double diameter_of(const Points& points) {
  double diameter = 0;
  for (Index axis = 0; axis < points.dimensions; ++axis) {
    diameter = std::hypot(diameter, points.extent(axis).width());
  }
  return diameter > 0 ? diameter : 1;
}

double closest_distance(const Points& points) {
  double closest = diameter_of(points);
  for (Index a = 0; a < points.count(); ++a) {
    for (Index b = 0; b < a; ++b) {
      const double apart = distance(points[a], points[b]);
      if (apart > 0) closest = std::min(closest, apart);
    }
  }
  return closest;
}

/// The survey_size points of the lowest rank.
Sample part_of(const Sample& sample, const std::function<double(Index)>& rank) {
  std::vector<std::pair<double, Index>> ranked(sample.size());
  for (Index point = 0; point < sample.size(); ++point) ranked[point] = {rank(point), point};
  std::ranges::partial_sort(ranked, ranked.begin() + survey_size);
  ranked.resize(survey_size);
  Sample part{.points = {.dimensions = sample.points.dimensions}};
  for (const auto& [ignored, point] : ranked) {
    part.points.add(sample.points[point]);
    part.values.push_back(sample.values[point]);
  }
  return part;
}

/// A random part shows the long length scales. It is too sparse for the short ones, which show in
/// the neighbourhood of one point.
std::vector<Sample> parts_to_survey(const Sample& sample) {
  if (sample.size() <= survey_size) return {sample};
  const CounterRandom random(0, 0);
  const Sample scattered = part_of(sample, [&](Index point) { return random.unit(point); });
  return {scattered, part_of(sample, [&](Index point) {
            return distance(sample.points[point], scattered.points[0]);
          })};
}

/// Highest first, without the spots that have no value or repeat a height, as those of a plain do.
void rank_spots(std::vector<Spot>& spots) {
  std::erase_if(spots, [](const Spot& spot) { return spot.height == nowhere; });
  std::ranges::stable_sort(spots, std::greater{}, &Spot::height);
  const auto level = [](const Spot& a, const Spot& b) { return a.height - b.height < 1e-6; };
  spots.erase(std::unique(spots.begin(), spots.end(), level), spots.end());
}

/// The spots of a grid over `area` that no neighbour overtops, highest first.
std::vector<Spot> survey(const Landscape& landscape, const Bounds& area) {
  std::array<int, 2> lines{};
  for (const int axis : {0, 1}) {
    const double wanted = (area.high[axis] - area.low[axis]) / survey_spacing[axis];
    lines[axis] = std::clamp(static_cast<int>(wanted) + 1, 2, most_survey_lines);
  }
  std::vector<Spot> grid;
  for (int i = 0; i < lines[0]; ++i) {
    for (int j = 0; j < lines[1]; ++j) {
      const Place place = {std::lerp(area.low[0], area.high[0], i / (lines[0] - 1.0)),
                           std::lerp(area.low[1], area.high[1], j / (lines[1] - 1.0))};
      grid.push_back({place, landscape(place)});
    }
  }
  const auto height = [&](int i, int j) {
    return i < 0 || j < 0 || i >= lines[0] || j >= lines[1] ? nowhere
                                                            : grid[i * lines[1] + j].height;
  };
  std::vector<Spot> tops;
  for (int i = 0; i < lines[0]; ++i) {
    for (int j = 0; j < lines[1]; ++j) {
      const double around =
          std::max({height(i - 1, j), height(i + 1, j), height(i, j - 1), height(i, j + 1)});
      if (height(i, j) >= around) tops.push_back(grid[i * lines[1] + j]);
    }
  }
  rank_spots(tops);
  return tops;
}

/// The summits of a small sample.
std::vector<Spot> summits_of(const Sample& part, const Landscape& landscape, const Bounds& bounds,
                             double tolerance) {
  const Bounds area{bounds.nearest({std::log(closest_distance(part.points) / 2), bounds.low[1]}),
                    bounds.nearest({std::log(diameter_of(part.points) * 16), std::log(1e3)})};
  std::vector<Spot> summits = survey(landscape, area);
  summits.resize(std::min(std::ssize(summits), hills_per_survey * survey_size / part.size()));
  for (Spot& spot : summits) spot = climb(landscape, spot, bounds, tolerance);
  rank_spots(summits);
  return summits;
}

/// Whether a start may lead higher than `summit`: it is not far below, and a valley lies between.
bool is_promising(const Landscape& landscape, const Spot& start, const Spot& summit, Index size) {
  if (summit.height - start.height > 0.25 * size) return false;
  return landscape({std::midpoint(start.place[0], summit.place[0]),
                    std::midpoint(start.place[1], summit.place[1])}) < start.height;
}

}  // namespace

template <class T>
Fit fit(const Sample& sample, const Hyperparameters& guess, const ModelMaker<T>& make_model) {
  if (std::ranges::all_of(sample.values, [](double value) { return value == 0; })) {
    throw InputError("every value equals the prior mean, so there is no variance to fit");
  }
  // The least noise keeps every pivot clear of its limit.
  const double rounding = pivot_limit<T>(sample.size(), {.noise = 0});
  const double log_diameter = std::log(diameter_of(sample.points));
  const Bounds bounds{{log_diameter + std::log(1e-12), std::log(4 * rounding)},
                      {log_diameter + std::log(1e8), std::log(1e12)}};
  const double tolerance = std::max(1e-10, 100 * rounding);

  std::vector<Spot> starts;
  for (const Sample& part : parts_to_survey(sample)) {
    Profile<T> profile(part, make_model);
    const std::vector<Spot> summits = summits_of(part, std::ref(profile), bounds, tolerance);
    starts.insert(starts.end(), summits.begin(), summits.end());
  }
  starts.push_back({bounds.nearest(
      {std::log(guess.length_scale), std::log(guess.noise / guess.signal_variance)})});

  Profile<T> profile(sample, make_model);
  const Landscape landscape = std::ref(profile);
  for (Spot& start : starts) start.height = landscape(start.place);
  rank_spots(starts);
  if (starts.empty()) throw InputError("the likelihood of these values overflows; rescale them");

  Spot best = climb(landscape, starts.front(), bounds, tolerance);
  for (const Spot& start : std::span(starts).subspan(1)) {
    const bool cheap = sample.size() <= survey_size;
    if (!cheap && !is_promising(landscape, start, best, sample.size())) continue;
    const Spot summit =
        climb(landscape, start, bounds, cheap ? tolerance : std::max(tolerance, rough_tolerance));
    if (summit.height > best.height) best = climb(landscape, summit, bounds, tolerance);
  }
  return profile.fit_at(best.place);
}

template Fit fit<float>(const Sample&, const Hyperparameters&, const ModelMaker<float>&);
template Fit fit<double>(const Sample&, const Hyperparameters&, const ModelMaker<double>&);

}  // namespace penta::gp
