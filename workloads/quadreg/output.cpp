#include <fmt/format.h>

#include <cmath>
#include <string>
#include <utility>

#include "harness/outcome.hpp"
#include "workloads/quadreg/picture.hpp"
#include "workloads/quadreg/problem.hpp"

namespace penta::quadreg {
namespace {

constexpr int printed_digits = 10;

/// Far from zero the terms in x cancel, and only the centred form survives rounding.
std::string readable_equation(const Fit& fit, const ErrorAnalysis& errors) {
  const double y_range = errors.residuals().y.high - errors.residuals().y.low;
  const Axis& x = fit.basis.x;
  if (std::abs(x.center * x.gain) <= 2) {
    return equation_of(fit.coefficients, "x", printed_digits, std::abs(x.center) + 1 / x.gain,
                       y_range);
  }
  return fmt::format("{}, with t = (x {} {}) / {}",
                     equation_of(fit.centred_coefficients(), "t", printed_digits, 1, y_range),
                     x.center < 0 ? '+' : '-', std::abs(x.center), 1 / x.gain);
}

void remark_on_fit(const Problem& problem, const Fit& fit, const ErrorAnalysis& errors,
                   Remarks& remarks) {
  const auto say = [&](std::string label, double value) {
    remarks.lines.emplace_back(std::move(label), fmt::format("{}", value));
  };
  remarks.lines.emplace_back("fit", readable_equation(fit, errors));
  for (int k = problem.degree; k > 2; --k) say(fmt::format("x^{}", k), fit.coefficients[k]);
  if (problem.degree >= 2) say("Q", fit.coefficients[2]);
  say("L", fit.coefficients[1]);
  say("C", fit.coefficients[0]);
  remarks.lines.emplace_back("R²", fmt::format("{:.10g}", errors.r_squared()));
  remarks.lines.emplace_back("RMS residual", fmt::format("{:.10g}", errors.rms_residual()));
  remarks.lines.emplace_back("sums", fit.refined ? "in extended precision" : "one pass in doubles");
  if (const auto digits = errors.few_digits()) {
    remarks.warnings.push_back(
        fmt::format("the coefficients of x are so sensitive that only {} of their digits are "
                    "certain; use the centred form, or a lower --degree",
                    *digits));
  }
}

}  // namespace

Summary describe(const Request& request, const Problem& problem, const Answer& answer) {
  const Fit& fit = answer.fit;
  const ErrorAnalysis& errors = answer.errors.value();
  Json params;
  Json result;
  if (request.arguments.given("data")) params["data"] = request.arguments.text("data");
  params["size"] = rows_of(problem.data);
  params["degree"] = problem.degree;
  const Axis& x = fit.basis.x;
  result["q"] = problem.degree >= 2 ? fit.coefficients[2] : 0.0;
  result["l"] = fit.coefficients[1];
  result["c"] = fit.coefficients[0];
  result["coefficients"] = fit.coefficients;
  result["rows"] = rows_of(problem.data);
  result["r_squared"] = errors.r_squared();
  result["rms_residual"] = errors.rms_residual();
  result["centred"] = {
      {"center", x.center}, {"scale", 1 / x.gain}, {"coefficients", fit.centred_coefficients()}};
  result["refined"] = fit.refined;

  Remarks remarks = problem.remarks;
  if (errors.check().passed()) {
    remark_on_fit(problem, fit, errors, remarks);
  } else {
    remarks.warnings.push_back(fmt::format(
        "this fit is too ill-conditioned for {}, and its coefficients are not to be used; {}",
        answer.can_refine ? "extended precision" : "the plain sums of " + request.variant,
        answer.can_refine ? "lower --degree, or leave out far outliers in x"
                          : "--variant tuned refines them"));
  }
  return {params, result, remarks};
}

void write_output(const Request& request, const Problem& problem, const Answer& answer) {
  write_png(request.arguments.text("out"), problem, answer.fit, answer.errors.value());
}

}  // namespace penta::quadreg
