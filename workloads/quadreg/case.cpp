#include "workloads/quadreg/case.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "workloads/quadreg/check.hpp"
#include "workloads/quadreg/picture.hpp"

namespace penta::quadreg {
namespace {

constexpr int printed_digits = 10;

class FitCase final : public Case {
 public:
  FitCase(const Request& request, Input input, int degree)
      : request_(request),
        input_(std::move(input)),
        degree_(degree),
        solver_(variant_table().factory(request.variant)(request, input_.data, degree)) {}

  void run(Stopwatch& stopwatch) override {
    fit_ = least_squares(*solver_, input_.data, degree_, stopwatch);
    audit_.reset();
  }

  std::vector<Check> check() override {
    std::vector<Check> checks = {audit().check()};
    if (request_.verify_full) {
      const auto reference = variant_table().factory("reference")(request_, input_.data, degree_);
      Stopwatch unused;
      checks.push_back(audit().compare(least_squares(*reference, input_.data, degree_, unused)));
    }
    return checks;
  }

  void describe(Json& params, Json& result, Remarks& remarks) override {
    if (request_.arguments.given("data")) params["data"] = request_.arguments.text("data");
    params["size"] = rows_of(input_.data);
    params["degree"] = degree_;
    const Axis& x = fit_.basis.x;
    result["q"] = degree_ >= 2 ? fit_.coefficients[2] : 0.0;
    result["l"] = fit_.coefficients[1];
    result["c"] = fit_.coefficients[0];
    result["coefficients"] = fit_.coefficients;
    result["rows"] = rows_of(input_.data);
    result["r_squared"] = audit().r_squared();
    result["rms_residual"] = audit().rms_residual();
    result["centred"] = {
        {"center", x.center}, {"scale", 1 / x.gain}, {"coefficients", fit_.centred_coefficients()}};
    result["refined"] = fit_.refined;

    remarks = input_.remarks;
    if (audit().check().passed()) {
      remark_on_fit(remarks);
    } else {
      remarks.warnings.push_back(fmt::format(
          "this fit is too ill-conditioned for {}, and its coefficients are not to be used; {}",
          solver_->refines() ? "extended precision" : "the plain sums of " + request_.variant,
          solver_->refines() ? "lower --degree, or leave out far outliers in x"
                             : "--variant tuned refines them"));
    }
  }

  void write_outputs() override {
    if (!request_.arguments.given("out")) return;
    write_png(request_.arguments.text("out"), input_, fit_, audit());
  }

  [[nodiscard]] Precision precision() const override { return precision_of(input_.data); }

  [[nodiscard]] PhaseWork work() const override {
    return work_of(rows_of(input_.data), degree_, precision());
  }

  [[nodiscard]] std::optional<Launch> launch() const override { return solver_->launch(); }

 private:
  const Audit& audit() {
    if (!audit_) audit_.emplace(input_.data, fit_);
    return *audit_;
  }

  /// Far from zero the terms in x cancel, and only the centred form survives rounding.
  [[nodiscard]] std::string readable_equation() const {
    const Axis& x = fit_.basis.x;
    if (std::abs(x.center * x.gain) <= 2)
      return equation_of(fit_.coefficients, "x", printed_digits);
    return fmt::format("{}, with t = (x {} {}) / {}",
                       equation_of(fit_.centred_coefficients(), "t", printed_digits),
                       x.center < 0 ? '+' : '-', std::abs(x.center), 1 / x.gain);
  }

  void remark_on_fit(Remarks& remarks) {
    const auto say = [&](std::string label, double value) {
      remarks.lines.emplace_back(std::move(label), fmt::format("{}", value));
    };
    remarks.lines.emplace_back("fit", readable_equation());
    for (int k = degree_; k > 2; --k) say(fmt::format("x^{}", k), fit_.coefficients[k]);
    if (degree_ >= 2) say("Q", fit_.coefficients[2]);
    say("L", fit_.coefficients[1]);
    say("C", fit_.coefficients[0]);
    remarks.lines.emplace_back("R²", fmt::format("{:.10g}", audit().r_squared()));
    remarks.lines.emplace_back("RMS residual", fmt::format("{:.10g}", audit().rms_residual()));
    remarks.lines.emplace_back("sums",
                               fit_.refined ? "in extended precision" : "one pass in doubles");
    if (const auto digits = audit().few_digits()) {
      remarks.warnings.push_back(
          fmt::format("the coefficients of x are so sensitive that only {} of their digits are "
                      "certain; use the centred form, or a lower --degree",
                      *digits));
    }
  }

  Request request_;
  Input input_;
  int degree_;
  std::unique_ptr<Solver> solver_;
  Fit fit_;
  std::optional<Audit> audit_;
};

}  // namespace

PhaseWork work_of(std::int64_t rows, int degree, Precision precision) {
  const auto pairs = static_cast<double>(rows);
  // An addition for each sum, and a multiplication for each but those of t and u.
  const double flops_per_pair = 6.0 * degree;
  const Work work{.flops = pairs * flops_per_pair,
                  .bytes = pairs * (precision == Precision::f32 ? 8 : 16),
                  .items = pairs};
  return {{"kernel", work}, {"total", work}};
}

std::unique_ptr<Case> make_case(const Request& request, Input input, int degree) {
  return std::make_unique<FitCase>(request, std::move(input), degree);
}

}  // namespace penta::quadreg
