#include "workloads/gpr/model_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "harness/table_options.hpp"
#include "workloads/gpr/input.hpp"

namespace penta::gpr {
namespace {

/// In the order of Trend.
std::vector<std::string> trend_names() { return {"none", "constant", "linear", "quadratic"}; }

/// Throws unless a flag may stand for a parameter of the expression.
void require_single(const gp::Parameters& parameters, const std::string& flag, bool in_expression) {
  if (gp::factor_count(parameters.kernel) > 1) {
    throw InputError(fmt::format(
        "--{0} is for a single kernel; in a sum or product, write it as in 'rbf({0}=2) + ...'",
        flag));
  }
  if (in_expression)
    throw InputError(fmt::format("--kernel and --{} both give that parameter", flag));
}

/// The parameters that the user wrote a value for.
std::vector<std::string> given_parameters(const Arguments& arguments) {
  gp::Parameters written{gp::parse_given(arguments.text("kernel"))};
  std::vector<std::string> names;
  for (const gp::Parameter& parameter : written.list()) {
    if (written[parameter] > 0) names.push_back(written.name_of(parameter));
  }
  if (arguments.given("length-scale")) names.emplace_back("length_scale");
  if (arguments.given("signal-variance")) names.emplace_back("signal_variance");
  if (arguments.given("noise")) names.emplace_back("noise");
  return names;
}

/// The grid keeps the exercise's model even in a fit.
bool has_fit_defaults(const Arguments& arguments) {
  return arguments.given("data") && fits_model(arguments);
}

}  // namespace

std::vector<Option> model_options() {
  return {
      {.name = "kernel",
       .help =
           "rbf, matern12, matern32, matern52, periodic or rq, or sums and products of them, as in "
           "'matern52 + 4 * rbf(length_scale=50) * periodic(period=7)'. Without it, a fit of "
           "--data chooses among the first four",
       .default_value = "rbf"},
      {.name = "length-scale",
       .help = "l of a single kernel, as in s exp(-distance^2 / l^2); A,B,C for each coordinate. "
               "With it, --data is not fitted unless --fit is given",
       .default_value = "1"},
      {.name = "signal-variance",
       .kind = OptionKind::real,
       .help = "s in that covariance",
       .default_value = "1",
       .positive = true},
      {.name = "noise",
       .kind = OptionKind::real,
       .help = "The variance of the noise in each value (the nugget). With --sigma it is added, "
               "and 0 unless fitted",
       .default_value = "0.01",
       .min = 0},
      sigma_option(),
      flag_option("center", "Take the mean of the values as the prior mean, not zero"),
      {.name = "trend",
       .kind = OptionKind::choice,
       .help = "A polynomial in the coordinates to estimate as the prior mean. In a fit of --data "
               "it is constant, unless --center is given",
       .default_value = "none",
       .choices = trend_names()},
      {.name = "transform",
       .kind = OptionKind::choice,
       .help =
           "log models the logarithm of positive values, such as those that grow by percentages",
       .default_value = "none",
       .choices = {"none", "log"},
       .needs = {"data"}},
      {.name = "geographic",
       .kind = OptionKind::flag,
       .help = "Take longitude and latitude as points on a sphere, with distances in km. A fit "
               "does so for columns with such names",
       .excludes = {"planar"},
       .needs = {"data"}},
      {.name = "planar",
       .kind = OptionKind::flag,
       .help = "Take longitude and latitude as plain coordinates",
       .needs = {"data"}},
      {.name = "copies",
       .kind = OptionKind::choice,
       .help = "What to do with rows that repeat another exactly. A fit drops them, unless they "
               "look like replicates that tie by chance",
       .choices = {"drop", "keep"},
       .needs = {"data"}},
      flag_option(
          "fit",
          "Estimate all parameters by maximum likelihood, starting from any that are given. "
          "Without it, a fit of --data holds the given ones",
          {"no-fit"}),
      flag_option("no-fit", "Use the given parameters and their defaults as they are"),
      flag_option(
          "ard",
          "Fit a length scale for each coordinate (automatic relevance determination), as is "
          "the default for --data",
          {"isotropic"}),
      flag_option("isotropic", "Fit one length scale for all coordinates"),
      {.name = "fix",
       .help = "Parameters that a fit leaves as given, such as noise,period or 2.length_scale",
       .repeatable = true},
  };
}

bool fits_model(const Arguments& arguments) {
  if (arguments.given("fit")) return true;
  return arguments.given("data") && !arguments.given("no-fit") &&
         std::ranges::none_of(given_parameters(arguments), [](const std::string& name) {
           return name.find("length_scale") != std::string::npos;
         });
}

void warn_of_default_scales(const Arguments& arguments, Remarks& remarks) {
  if (arguments.given("no-fit") || arguments.given("length-scale")) return;
  gp::Parameters written{gp::parse_given(arguments.text("kernel"))};
  std::vector<std::string> names;
  for (const gp::Parameter& parameter : written.list()) {
    const bool distance =
        parameter.role == gp::Role::length_scale || parameter.role == gp::Role::period;
    if (distance && written[parameter] == 0) names.push_back(written.name_of(parameter));
  }
  if (names.empty()) return;
  remarks.warnings.push_back(
      fmt::format("a given length scale turns the fit off, so {} {} 1; give --fit, with --fix for "
                  "the parameters that should stay",
                  fmt::join(names, ", "), names.size() == 1 ? "is" : "are"));
}

gp::Parameters parameters_of(const Arguments& arguments) {
  for (const char* option : {"ard", "isotropic", "fix"}) {
    if (!arguments.given(option) || fits_model(arguments)) continue;
    throw InputError(fmt::format("--{} needs --fit", option));
  }
  const bool errors_alone =
      arguments.given("sigma") && !arguments.given("noise") && !has_fit_defaults(arguments);
  gp::Parameters parameters{parse_kernel(arguments.text("kernel")),
                            errors_alone ? 0 : arguments.real("noise")};
  KernelTerm& term = parameters.kernel.terms.front();
  if (arguments.given("length-scale")) {
    const std::string& text = arguments.text("length-scale");
    std::vector<double>& lengths = term.factors.front().length_scale;
    require_single(parameters, "length-scale", lengths != KernelFactor().length_scale);
    lengths = parse_number_list(text, "length-scale");
    if (std::ranges::min(lengths) <= 0) {
      throw InputError(fmt::format("--length-scale must be above zero, not '{}'", text));
    }
  }
  if (arguments.given("signal-variance")) {
    require_single(parameters, "signal-variance", term.signal_variance != 1);
    term.signal_variance = arguments.real("signal-variance");
  }
  return parameters;
}

FitOptions fit_options_of(const Arguments& arguments) {
  FitOptions options{.ard = arguments.given("ard") ||
                            (has_fit_defaults(arguments) && !arguments.given("isotropic"))};
  if (!arguments.given("fit")) options.fixed = given_parameters(arguments);
  for (const std::string& list : arguments.texts("fix")) {
    for (const std::string& name : io::split_names(list)) options.fixed.push_back(name);
  }
  return options;
}

std::string trend_name(Trend trend) { return trend_names()[static_cast<int>(trend)]; }

Trend trend_of(const Arguments& arguments) {
  if (!arguments.given("trend") && has_fit_defaults(arguments)) {
    return gp::default_trend(arguments.given("center"));
  }
  const std::vector<std::string> names = trend_names();
  return static_cast<Trend>(std::ranges::find(names, arguments.text("trend")) - names.begin());
}

std::string flags_of(const Problem& problem, const Arguments& arguments) {
  const gp::Parameters& parameters = problem.parameters;
  const KernelFactor& first = parameters.kernel.terms.front().factors.front();
  std::string flags;
  if (gp::factor_count(parameters.kernel) > 1 || first.kind == KernelKind::periodic ||
      first.kind == KernelKind::rq) {
    flags = fmt::format("--kernel {} --noise {}", shell_word(to_string(parameters.kernel)),
                        parameters.noise);
  } else {
    if (first.kind != KernelKind::rbf) {
      flags = fmt::format("--kernel {} ", gp::kernel_names[static_cast<int>(first.kind)]);
    }
    flags += fmt::format("--length-scale {} --noise {} --signal-variance {}",
                         fmt::join(first.length_scale, ","), parameters.noise,
                         parameters.signal_variance());
  }
  if (arguments.given("center")) flags += " --center";
  if (problem.sample.trend != Trend::none) flags += " --trend " + trend_name(problem.sample.trend);
  if (problem.log_values) flags += " --transform log";
  if (problem.frame.sphere()) flags += " --geographic";
  if (arguments.given("planar")) flags += " --planar";
  if (problem.model.neighbors > 0) flags += fmt::format(" --neighbors {}", problem.model.neighbors);
  if (!problem.input->rows.empty()) flags += " --copies drop";
  if (arguments.given("sigma")) flags += " --sigma " + shell_word(arguments.text("sigma"));
  return flags;
}

}  // namespace penta::gpr
