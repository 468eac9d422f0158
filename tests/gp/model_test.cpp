#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <string>

#include <penta/error.hpp>

#include "gp/covariance/parameters.hpp"
#include "gp/models/small_dense.hpp"
#include "tests/gp/process.hpp"
#include "tests/support/errors.hpp"

namespace penta::test {
namespace {

/// Scattered points, and one query `beyond` a further one.
GpData scattered(Index dimensions, int count = 45, double beyond = 0.1) {
  GpData data{.points = {dimensions}, .queries = {dimensions}};
  for (int i = 0; i <= count; ++i) {
    double value = 0.1 * std::cos(37 * i);
    for (Index axis = 0; axis < dimensions; ++axis) {
      const double x = (axis + 1) * std::fmod((i + 1) * std::sqrt(2.5 + 3 * axis), 1);
      value += std::sin(3 * x);
      if (i < count) data.points.coordinates.push_back(x);
      if (i == count) data.queries.coordinates.push_back(x + beyond);
    }
    if (i < count) data.values.push_back(value);
  }
  return data;
}

/// So that both precisions have the same points, and break ties between neighbours alike.
GpData in_float(GpData data) {
  for (double& x : data.points.coordinates) x = static_cast<float>(x);
  return data;
}

std::vector<double> uneven_errors(int count = 45) {
  std::vector<double> errors(count);
  for (int i = 0; i < count; ++i) errors[i] = 0.05 * (i % 4);
  return errors;
}

struct Expected {
  double likelihood;
  double mean;
  double variance;
};

struct KernelCase {
  const char* expression;
  Index dimensions;
  Expected expected;
};

/// From scikit-learn 1.9.1, with alpha=0.01.
constexpr KernelCase kernel_cases[] = {
    {"2*rbf(l=0.7)", 2, {14.12157714821, -0.0495052344668, 0.02106234412233}},
    {"rbf(l=[0.5,2,3])", 3, {-299.6692919301, 0.1203240186057, 0.02364181960423}},
    {"2*matern12(l=0.7)", 2, {-35.12893481493, -0.1697473367056, 0.5138538673086}},
    {"matern32(l=[0.5,2])", 2, {-30.05558415933, -0.3695713433977, 0.02083990740558}},
    {"3*matern52(l=[1,2,3,4,5,6,7,8,9,10])",
     10,
     {-181.010406539, -0.1710020786638, 0.8476327421811}},
    {"2*periodic(l=0.8, period=0.3)", 1, {-135.4885479496, 0.6886995839358, 0.002736361865325}},
    {"2*rq(l=0.7, alpha=0.4)", 2, {11.58626834667, -0.09548013210414, 0.02570331816574}},
    {"4*rbf(l=2) + 0.5*matern32*periodic(period=0.4) + 0.1*rq(l=0.2, alpha=3)",
     1,
     {14.4841145175, 0.6186411616959, 0.004020156056212}},
};

/// Every back end, with SIMD and with the kernels of a GPU, by both methods.
void on_every_path(GpOptions options, const std::function<void(const GpOptions&, Backend)>& test) {
  for (const Backend backend : built_backends()) {
    for (const bool plain : {false, true}) {
      SCOPED_TRACE(std::string(name_of(backend)) + (plain ? ", portable, LU" : ""));
      options.tuning.inner_kernel = plain ? InnerKernel::portable : InnerKernel::best;
      options.method = plain && !options.neighbors ? GpMethod::lu : GpMethod::cholesky;
      test(options, backend);
    }
  }
}

void expect_answers(const GpData& data, const GpOptions& model, const Expected& expected) {
  on_every_path(model, [&](const GpOptions& options, Backend backend) {
    for (const Precision precision : {Precision::f64, Precision::f32}) {
      const double tolerance = precision == Precision::f64 ? 1e-10 : 3e-3;
      const GpAnswers got = run_process(data, options, backend, precision);
      const auto expect = [&](double number, double wanted) {
        EXPECT_NEAR(number, wanted, tolerance * std::max(1.0, std::abs(wanted)));
      };
      expect(got.likelihood, expected.likelihood);
      expect(got.mean[0], expected.mean);
      expect(got.variance[0], expected.variance);
    }
  });
}

void expect_gradient(const GpData& data, const GpOptions& model) {
  const gp::Parameters parameters = gp::parameters_of(model);
  std::vector<double> differences;
  for (const gp::Parameter& parameter : parameters.list()) {
    constexpr double step = 2e-6;
    const auto likelihood_at = [&](double change) {
      gp::Parameters moved = parameters;
      moved[parameter] *= std::exp(change);
      GpOptions options = model;
      options.kernel = moved.kernel;
      options.noise = moved.noise;
      return run_process(data, options, built_backends().front()).likelihood;
    };
    differences.push_back((likelihood_at(step) - likelihood_at(-step)) / (2 * step));
  }
  on_every_path(model, [&](const GpOptions& options, Backend backend) {
    for (const Precision precision : {Precision::f64, Precision::f32}) {
      const double tolerance = precision == Precision::f64 ? 1e-5 : 2e-2;
      const std::vector<Derivative> got = run_process(data, options, backend, precision).gradient;
      ASSERT_EQ(got.size(), differences.size());
      for (std::size_t i = 0; i < got.size(); ++i) {
        EXPECT_NEAR(got[i].value, differences[i], tolerance * (1 + std::abs(differences[i])))
            << got[i].parameter;
      }
    }
  });
}

TEST(GpModel, EveryKernelAgreesWithScikitLearn) {
  for (const auto& [expression, dimensions, expected] : kernel_cases) {
    SCOPED_TRACE(expression);
    expect_answers(scattered(dimensions), {.kernel = parse_kernel(expression)}, expected);
  }
}

TEST(GpModel, StandardErrorsAgreeWithScikitLearn) {
  expect_answers(scattered(2),
                 {.kernel = parse_kernel("2*matern32(l=0.7)"), .standard_errors = uneven_errors()},
                 {-6.7448770222101, -0.09472697443557855, 0.08891599769299097});
}

/// From numpy: the bordered system of universal kriging, and the density of the contrasts.
TEST(GpModel, TrendsAgreeWithUniversalKriging) {
  const auto expect = [](Trend trend, const Expected& expected) {
    expect_answers(scattered(2, 45, 1.1),
                   {.kernel = parse_kernel("2*matern32(l=0.7)"), .trend = trend}, expected);
  };
  expect(Trend::constant, {-1.247421112609, -0.09544717729377, 2.484103974979});
  expect(Trend::linear, {2.641749150042, -0.6395493130402, 7.453108860159});
  expect(Trend::quadratic, {8.079326574615, -7.155198666378, 48.46700366632});
}

TEST(GpModel, ATrendLeavesOutMonomialsThatTheDataCannotTellApart) {
  GpData data{.points = {2}, .queries = {2, {1, 20}}};
  for (int i = 0; i < 12; ++i) {
    data.points.coordinates.insert(data.points.coordinates.end(), {1.0 * (i % 2), 1.0 * i});
    data.values.push_back(1e9 + i % 2 + i * i);
  }
  EXPECT_NEAR(run_process(data, {.trend = Trend::quadratic}).mean[0], 1e9 + 401, 1e-5);
}

TEST(GpModel, GradientsAgreeWithFiniteDifferences) {
  for (const auto& [expression, dimensions, expected] : kernel_cases) {
    SCOPED_TRACE(expression);
    expect_gradient(scattered(dimensions), {.kernel = parse_kernel(expression)});
  }
  for (const char* expression :
       {"periodic(period=0.4)", "rq*periodic(l=[1,2], period=[0.4,0.9])"}) {
    expect_gradient(scattered(2), {.kernel = parse_kernel(expression)});
  }
  // Rows that are longer than a team, and than a chunk of SIMD sums.
  expect_gradient(scattered(2, 300), {.kernel = parse_kernel("matern12(l=[1,2]) * rq(l=0.3)"),
                                      .trend = Trend::linear,
                                      .standard_errors = uneven_errors(300)});
}

/// The longest conditioning sets have every earlier point, and every point for a query.
TEST(GpModel, VecchiaWithEveryNeighbourAgreesWithScikitLearn) {
  for (const auto& [expression, dimensions, expected] : kernel_cases) {
    SCOPED_TRACE(expression);
    expect_answers(scattered(dimensions), {.kernel = parse_kernel(expression), .neighbors = 44},
                   expected);
  }
  expect_answers(
      scattered(2, 45, 1.1),
      {.kernel = parse_kernel("2*matern32(l=0.7)"), .trend = Trend::quadratic, .neighbors = 64},
      {8.079326574615, -7.155198666378, 48.46700366632});
}

TEST(GpModel, VecchiasGradientsAgreeWithFiniteDifferences) {
  for (const auto& [expression, dimensions, expected] : kernel_cases) {
    SCOPED_TRACE(expression);
    expect_gradient(in_float(scattered(dimensions)),
                    {.kernel = parse_kernel(expression), .neighbors = 6});
  }
  expect_gradient(in_float(scattered(2, 300)),
                  {.kernel = parse_kernel("matern12(l=[1,2]) * periodic(period=[5,7]) + rq(l=0.3)"),
                   .trend = Trend::linear,
                   .standard_errors = uneven_errors(300),
                   .neighbors = 11});
}

TEST(GpModel, OnASphereLongitudeAndLatitudeShareALengthScale) {
  GpData data = in_float(scattered(3));
  for (const std::optional<Index> neighbors : {std::optional<Index>(), std::optional<Index>(9)}) {
    const GpOptions options{.kernel = parse_kernel("matern32(l=[90,2])"),
                            .trend = Trend::linear,
                            .geographic = true,
                            .neighbors = neighbors};
    expect_gradient(data, options);
    const double mean = run_process(data, options).mean[0];
    data.queries.coordinates[0] += 360;
    EXPECT_NEAR(run_process(data, options).mean[0], mean, 1e-10);
  }
}

TEST(GpModel, RepeatedAndFarPointsLeaveTheGradientRight) {
  GpData data = scattered(1);
  data.points.coordinates[1] = data.points.coordinates[0];
  data.points.coordinates[2] = 1e30;
  expect_gradient(data, {.kernel = parse_kernel("matern12 + matern52 * periodic + rq")});
}

TEST(GpModel, LeaveOneOutEqualsTrainingWithoutThePoint) {
  const GpData data = scattered(2);
  const GpOptions model{.kernel = parse_kernel("matern52"),
                        .trend = Trend::linear,
                        .standard_errors = uneven_errors()};
  std::vector<double> errors;
  std::vector<double> variances;
  for (Index left_out = 0; left_out < 45; ++left_out) {
    GpData rest = data;
    GpOptions options = model;
    rest.queries.coordinates.assign(data.points[left_out].begin(), data.points[left_out].end());
    const auto point = rest.points.coordinates.begin() + 2 * left_out;
    rest.points.coordinates.erase(point, point + 2);
    rest.values.erase(rest.values.begin() + left_out);
    options.standard_errors.erase(options.standard_errors.begin() + left_out);
    const GpAnswers answers = run_process(rest, options, built_backends().front());
    errors.push_back(data.values[left_out] - answers.mean[0]);
    variances.push_back(answers.variance[0] + 0.01 + std::pow(model.standard_errors[left_out], 2));
  }
  on_every_path(model, [&](const GpOptions& options, Backend backend) {
    const LeaveOneOut loo = run_process(data, options, backend).loo;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      ASSERT_NEAR(data.values[i] - loo.mean[i], errors[i], 1e-10);
      ASSERT_NEAR(loo.variance[i], variances[i], 1e-10);
    }
    EXPECT_NEAR(loo.scores.log_density, gp::score(errors, variances).log_density, 1e-9);
  });
}

TEST(GpModel, ScoresFollowTheirDefinitions) {
  const Scores scores = gp::score(std::vector{3.0, -4.0}, std::vector{4.0, 4.0});
  EXPECT_NEAR(scores.rmse, std::sqrt(12.5), 1e-14);
  EXPECT_NEAR(scores.log_density, -3.174585713764618, 1e-14);
  EXPECT_EQ(scores.coverage, 0.5);
}

TEST(GpModel, EveryKernelKeepsNan) {
  GpData data = scattered(1);
  data.queries.coordinates = {std::nan(""), 1e300};
  for (const std::string_view name : gp::kernel_names) {
    on_every_path({.kernel = parse_kernel(name)}, [&](const GpOptions& options, Backend backend) {
      const GpAnswers answers = run_process(data, options, backend);
      EXPECT_TRUE(std::isnan(answers.mean[0])) << name;
      EXPECT_TRUE(std::isfinite(answers.mean[1])) << name;
    });
  }
}

TEST(GpModel, RefusesOptionsThatDoNotSuitTheData) {
  const auto expect = [](const GpOptions& options, const char* message) {
    PENTA_EXPECT_ERROR(run_process(scattered(2, 6), options), InputError, message);
  };
  expect({.kernel = parse_kernel("rbf(l=[1,2,3])")}, "3 length scales for 2 coordinates");
  expect({.kernel = parse_kernel("periodic(period=[1,2,3])")}, "3 periods for 2 coordinates");
  expect({.neighbors = 65}, "up to 64 neighbours");
  expect({.kernel = GpKernel{}}, "at least one term");
  expect({.trend = Trend::quadratic}, "needs at least 7 points");
  expect({.standard_errors = {1, 2}}, "2 standard errors for 6 values");
  expect({.standard_errors = {1, 1, 1, 1, 1, -1}}, "below zero");
}

TEST(GpSmallDense, HasTheLikelihoodAndGradientOfTheDenseModel) {
  for (const KernelCase& one : kernel_cases) {
    for (const auto& [count, trend] : {std::pair{1, Trend::none},
                                       {16, Trend::constant},
                                       {17, Trend::none},
                                       {45, Trend::linear},
                                       {96, Trend::none}}) {
      SCOPED_TRACE(one.expression + (" at " + std::to_string(count)));
      const GpData data = scattered(one.dimensions, count);
      const GpOptions options{.kernel = parse_kernel(one.expression),
                              .trend = trend,
                              .standard_errors = uneven_errors(count)};
      gp::Observations observations{.points = data.points, .values = data.values, .trend = trend};
      for (const double error : options.standard_errors)
        observations.variances.push_back(error * error);
      const std::unique_ptr<gp::Trainable> model = gp::make_small_dense(observations);
      model->train({.noise = 1});  // nothing of an earlier evaluation may stay
      model->gradient(2);

      const GpAnswers dense = run_process(data, options);
      const auto expect = [](double number, double wanted) {
        EXPECT_NEAR(number, wanted, 1e-10 * std::max(1.0, std::abs(wanted)));
      };
      expect(model->train(gp::parameters_of(options)).log_marginal_likelihood(), dense.likelihood);
      const std::vector<double> gradient = model->gradient(1);
      ASSERT_EQ(gradient.size(), dense.gradient.size());
      for (std::size_t i = 0; i < gradient.size(); ++i)
        expect(gradient[i], dense.gradient[i].value);
    }
  }
}

TEST(GpSmallDense, RefusesARepeatedPointWithoutNoiseAndGoesOn) {
  const std::unique_ptr<gp::Trainable> model =
      gp::make_small_dense({.points = {1, {0, 100, 100}}, .values = {1, 2, 2}});
  EXPECT_THROW(model->train({.noise = 0}), NotPositiveDefinite);
  EXPECT_NEAR(model->train({.noise = 1}).log_determinant, std::log(2 * 3), 1e-14);
}

TEST(GpSmallDense, LeavesLargeDataToTheDenseModel) {
  for (const GpData& data : {scattered(1, 500), scattered(400, 50)})
    EXPECT_EQ(gp::make_small_dense({.points = data.points, .values = data.values}), nullptr);
}

}  // namespace
}  // namespace penta::test
