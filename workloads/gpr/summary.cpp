/// The lines and warnings of gpr's readable summary.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "io/wording.hpp"
#include "workloads/gpr/findings.hpp"
#include "workloads/gpr/model_options.hpp"

namespace penta::gpr {
namespace {

constexpr std::size_t most_scales_shown = 12;

std::string text_of(const Validation& validation) {
  const Scores& scores = validation.scores;
  return fmt::format(
      "RMSE {:.4g}, mean log density {:.4g}; {:.1f}% of {} lie in their 95% intervals", scores.rmse,
      scores.log_density, 100 * scores.coverage, validation.observed.size());
}

/// As "x 2.5, y 40", with the units that the user cannot know.
std::string scales_text(const Problem& problem, const std::vector<double>& scales, bool distances) {
  const gp::Axes axes = problem.sample.points.axes();
  std::vector<std::string> texts;
  for (Index scale = 0; scale < std::ssize(scales); ++scale) {
    const bool shared = std::ssize(scales) < axes.scale_count();
    const Index given = problem.frame.given_axis(scale);
    const char* const unit = shared || !distances            ? ""
                             : axes.on_sphere && scale == 0  ? " km"
                             : problem.input->is_date(given) ? " years"
                                                             : "";
    texts.push_back(
        fmt::format("{} {:.4g}{}", scale_name(problem, shared ? -1 : scale), scales[scale], unit));
  }
  if (texts.size() > most_scales_shown) {
    texts.resize(most_scales_shown);
    texts.back() = fmt::format("and {} more", scales.size() - most_scales_shown + 1);
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

void add_fit(const Problem& problem, Remarks& remarks) {
  const GpKernel& kernel = problem.parameters.kernel;
  for (const KernelTerm& term : kernel.terms) {
    for (const KernelFactor& factor : term.factors) {
      const bool periodic = factor.kind == KernelKind::periodic;
      const std::string owner =
          gp::factor_count(kernel) > 1
              ? fmt::format(" ({})", gp::kernel_names[static_cast<int>(factor.kind)])
              : "";
      remarks.lines.emplace_back(
          periodic ? "period" : "length scale",
          scales_text(problem, periodic ? factor.period : factor.length_scale, true) + owner);
    }
  }
  if (const std::vector<std::string> names = unidentified_names(problem); !names.empty()) {
    remarks.lines.emplace_back(
        "", fmt::format("not identified for {}: the data cannot tell such a length scale from a "
                        "longer one, and the fit stops at {} times the data's extent",
                        fmt::join(names, ", "), gp::longest_scale_in_extents));
  }
  remarks.lines.emplace_back("search", fmt::format("{} likelihoods in {}", problem.fit->evaluations,
                                                   format_seconds(problem.fit_seconds)));
}

/// If the model is right, fᵀ z has a χ² distribution. Its cube root is close to normal.
void warn_of_contradiction(const gp::Evidence& evidence, Remarks& remarks) {
  const auto freedom = static_cast<double>(evidence.size);
  const double ratio = evidence.quadratic_form / freedom;
  const double deviations = (std::cbrt(ratio) - 1) / std::sqrt(2 / (9 * freedom));
  if (std::abs(deviations) < 4.5 || (ratio > 0.25 && ratio < 2)) return;
  remarks.warnings.push_back(fmt::format(
      "the data contradicts the given model: the values vary {:.2g} times as much as it expects, "
      "so its intervals are too {}; give --fit to have the parameters estimated",
      std::sqrt(std::max(ratio, 0.0)), ratio > 1 ? "narrow" : "wide"));
}

}  // namespace

std::string scale_name(const Problem& problem, Index scale) {
  const gp::Axes axes = problem.sample.points.axes();
  const auto name = [&](Index axis) { return io::printable(problem.input->names[axis]); };
  if (scale < 0 && axes.scale_count() > 1) return "all coordinates";
  if (!axes.on_sphere || scale > 0)
    return name(problem.frame.given_axis(std::max<Index>(scale, 0)));
  return name(problem.frame.sphere()->longitude) + "/" + name(problem.frame.sphere()->latitude);
}

std::vector<std::string> unidentified_names(const Problem& problem) {
  std::vector<std::string> names;
  for (const gp::Parameter& parameter : problem.fit->unidentified) {
    const std::string name = scale_name(problem, parameter.axis);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

Remarks remarks_of(const Arguments& arguments, const Problem& problem, const Answer& answer,
                   const Findings& findings) {
  const Forecast& forecast = findings.forecast;
  const Diagnosis& diagnosis = answer.diagnosis;
  const Input& input = *problem.input;
  Remarks remarks = input.remarks;
  auto& lines = remarks.lines;
  lines.emplace_back(problem.fit ? "fitted" : "model", flags_of(problem, arguments));
  const gp::ModelType& model = gp::type_of(problem.model.kind);
  lines.emplace_back("inference",
                     model.exact
                         ? fmt::format("exact ({})", model.name)
                         : fmt::format("Vecchia's approximation with {} neighbours, found in {} "
                                       "(--exact for the exact model)",
                                       problem.model.neighbors,
                                       format_seconds(answer.conditioning->search_seconds())));
  if (problem.fit) add_fit(problem, remarks);
  const int digits = problem.precision == Precision::f32 ? 7 : 13;
  const auto values = std::ranges::minmax(input.sample.values);
  const auto resolved = [&](double number, int least_digits) {
    return fmt::format("{:.{}g}", number,
                       io::digits_to_resolve(number, values.max - values.min, least_digits));
  };
  if (arguments.given("center"))
    lines.emplace_back("prior mean", resolved(problem.frame.prior_mean(), digits));
  for (const TrendTerm& term : findings.trend) {
    if (term.monomial.empty()) {
      lines.emplace_back("trend", fmt::format("({} ± {:.2g}){}", resolved(term.coefficient, digits),
                                              term.standard_error,
                                              problem.log_values ? ", of the logarithm" : ""));
    } else {
      lines.emplace_back("", fmt::format("+ ({:.7g} ± {:.2g}) {}", term.coefficient,
                                         term.standard_error, term.monomial));
    }
  }
  const Index estimated = gp::basis_size(answer.trend);
  if (estimated < std::ssize(findings.trend)) {
    lines.emplace_back("", fmt::format("the points tell only {} of these {} terms apart, and the "
                                       "others are left out",
                                       estimated, findings.trend.size()));
  }
  for (Index query = 0; query < queries_shown(input); ++query) {
    std::string text =
        fmt::format("{} at {}", resolved(forecast.mean[query], digits), input.query_name(query));
    if (wants_variance(arguments)) {
      text += fmt::format(", variance {:.7g}{}", forecast.variance[query],
                          with_noise(arguments) ? " with the noise" : "");
    }
    if (input.grid == 0 && !forecast.lower.empty()) {
      text +=
          fmt::format(", 95% {} {} to {}",
                      with_noise(arguments) ? "prediction interval" : "interval of the function",
                      resolved(forecast.lower[query], 5), resolved(forecast.upper[query], 5));
    }
    lines.emplace_back("mean", text);
  }
  if (const Index hidden = input.queries.count() - queries_shown(input); hidden > 0) {
    lines.emplace_back("", fmt::format("and {} more: --out FILE.csv and --json give all", hidden));
  }
  if (!answer.covariance.empty()) {
    double sum = 0;
    for (const std::vector<double>& row : answer.covariance) sum += gp::mean_of(row);
    lines.emplace_back(
        "average", fmt::format("{} over the {} queries, with a standard deviation of {:.4g}; "
                               "--json gives their covariance",
                               resolved(gp::mean_of(forecast.mean), digits), forecast.mean.size(),
                               std::sqrt(std::max(sum, 0.0) / forecast.mean.size())));
  }
  if (!answer.samples.empty()) {
    lines.emplace_back(
        "samples",
        fmt::format(
            "{}, of which the first is {} at the first query; --out FILE.csv and --json give all",
            answer.samples.size(), resolved(answer.samples[0][0], 7)));
  }
  if (findings.left_out) lines.emplace_back("leave one out", text_of(*findings.left_out));
  if (findings.folds) lines.emplace_back("folds", text_of(*findings.folds));
  if (findings.held_out) lines.emplace_back("held out", text_of(*findings.held_out));
  lines.emplace_back("log likelihood",
                     fmt::format("{:.{}g}", answer.log_marginal_likelihood, digits));
  if (model.exact) {
    lines.emplace_back("residual", fmt::format("solve {:.2g}", diagnosis.solve_residual));
    if (diagnosis.factor_residual) {
      lines.back().second += fmt::format(", factors {:.2g}", *diagnosis.factor_residual);
    }
    lines.back().second +=
        fmt::format(", at a condition number of about {:.2g}", diagnosis.condition);
  }

  if (input.grid == 0 && (!problem.fit || !fit_options_of(arguments).fixed.empty())) {
    warn_of_contradiction(answer.evidence, remarks);
  }
  // The grid is a benchmark, which must run in f32 at any size. For data, the check measures what
  // rounding does to the answer, and refuses where it matters.
  if (input.grid > 0 && model.exact && diagnosis.digits_left < few_digits) {
    remarks.warnings.push_back(
        fmt::format("few digits are guaranteed: the condition number is about {:.2g}, so {} "
                    "guarantees {:.0f}; {}raise --noise",
                    diagnosis.condition, name_of(problem.precision),
                    std::max(0.0, std::floor(diagnosis.digits_left)),
                    problem.precision == Precision::f32 ? "use --precision f64, or " : ""));
  }
  return remarks;
}

}  // namespace penta::gpr
