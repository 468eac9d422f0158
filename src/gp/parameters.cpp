#include "gp/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <penta/error.hpp>

#include "core/text.hpp"

namespace penta::gp {
namespace {

/// Among all factors, counted from 1.
int position_of(const GpKernel& kernel, int term, int factor) {
  for (int earlier = 0; earlier < term; ++earlier) {
    factor += static_cast<int>(kernel.terms[earlier].factors.size());
  }
  return factor + 1;
}

/// Whether a parameter belongs to a kernel of that kind or position. A signal variance belongs to
/// every factor of its term.
bool belongs_to(const GpKernel& kernel, const Parameter& parameter, std::string_view owner) {
  if (parameter.role == Role::noise) return false;
  const std::vector<KernelFactor>& factors = kernel.terms[parameter.term].factors;
  for (int factor = 0; factor < std::ssize(factors); ++factor) {
    if (parameter.role != Role::signal_variance && parameter.factor != factor) continue;
    if (kernel_named(owner) == factors[factor].kind ||
        owner == std::to_string(position_of(kernel, parameter.term, factor))) {
      return true;
    }
  }
  return false;
}

void validate_shape(const GpKernel& kernel, Index dimensions) {
  if (kernel.terms.empty()) throw InputError("a kernel needs at least one term");
  for (const KernelTerm& term : kernel.terms) {
    if (term.factors.empty()) throw InputError("each term of a kernel needs at least one factor");
    for (const KernelFactor& factor : term.factors) {
      const Index count = std::ssize(factor.length_scale);
      if (count == 1) continue;
      if (factor.kind == KernelKind::periodic) {
        throw InputError(fmt::format("periodic takes one length scale, not {}", count));
      }
      if (count == dimensions) continue;
      throw InputError(
          fmt::format("there are {} length scales for {} coordinate{}; give one, or one for each",
                      count, dimensions, dimensions == 1 ? "" : "s"));
    }
  }
}

}  // namespace

std::optional<Role> role_named(std::string_view name) {
  std::string plain = lower_case(name);
  std::ranges::replace(plain, '-', '_');
  if (plain == "l") return Role::length_scale;
  if (plain == "variance") return Role::signal_variance;
  if (plain == "periodicity") return Role::period;
  const auto* const found = std::ranges::find(role_names, plain);
  if (found == role_names.end()) return {};
  return static_cast<Role>(found - role_names.begin());
}

std::optional<KernelKind> kernel_named(std::string_view name) {
  const auto* const found = std::ranges::find(kernel_names, lower_case(name));
  if (found == kernel_names.end()) return {};
  return static_cast<KernelKind>(found - kernel_names.begin());
}

Parameters::Parameters(GpKernel any_kernel, double noise_variance)
    : kernel(std::move(any_kernel)), noise(noise_variance) {}

Parameters::Parameters(const Hyperparameters& hyperparameters) : noise(hyperparameters.noise) {
  const KernelFactor rbf{.length_scale = {hyperparameters.length_scale}};
  kernel.terms.push_back({hyperparameters.signal_variance, {rbf}});
}

std::optional<Hyperparameters> Parameters::basic() const {
  if (factor_count() != 1) return {};
  const KernelFactor& factor = kernel.terms.front().factors.front();
  if (factor.kind != KernelKind::rbf || factor.length_scale.size() != 1) return {};
  return Hyperparameters{factor.length_scale.front(), noise, signal_variance()};
}

double Parameters::signal_variance() const {
  double sum = 0;
  for (const KernelTerm& term : kernel.terms) sum += term.signal_variance;
  return sum;
}

int Parameters::factor_count() const {
  return position_of(kernel, static_cast<int>(kernel.terms.size()), 0) - 1;
}

double Parameters::shortest_scale(Index axis) const {
  double shortest = std::numeric_limits<double>::max();
  for (const KernelTerm& term : kernel.terms) {
    for (const KernelFactor& factor : term.factors) {
      shortest = std::min(shortest, factor.kind == KernelKind::periodic
                                        ? factor.period / 4
                                        : factor.length_scale[axis % factor.length_scale.size()]);
    }
  }
  return shortest;
}

std::vector<Parameter> Parameters::list() const {
  std::vector<Parameter> all;
  for (int term = 0; term < std::ssize(kernel.terms); ++term) {
    all.push_back({Role::signal_variance, term, 0});
    for (int index = 0; index < std::ssize(kernel.terms[term].factors); ++index) {
      const KernelFactor& factor = kernel.terms[term].factors[index];
      const auto lengths = static_cast<int>(factor.length_scale.size());
      for (int axis = 0; axis < lengths; ++axis) {
        all.push_back({Role::length_scale, term, index, lengths > 1 ? axis : -1});
      }
      if (factor.kind == KernelKind::periodic) all.push_back({Role::period, term, index});
      if (factor.kind == KernelKind::rq) all.push_back({Role::alpha, term, index});
    }
  }
  all.push_back({Role::noise});
  return all;
}

double& Parameters::operator[](const Parameter& parameter) {
  if (parameter.role == Role::noise) return noise;
  KernelTerm& term = kernel.terms[parameter.term];
  if (parameter.role == Role::signal_variance) return term.signal_variance;
  KernelFactor& factor = term.factors[parameter.factor];
  if (parameter.role == Role::length_scale) return factor.length_scale[std::max(parameter.axis, 0)];
  return parameter.role == Role::period ? factor.period : factor.alpha;
}

const KernelFactor& Parameters::factor_of(const Parameter& parameter) const {
  return kernel.terms[parameter.term].factors[parameter.factor];
}

std::string Parameters::name_of(const Parameter& parameter) const {
  std::string name(role_names[static_cast<int>(parameter.role)]);
  if (parameter.axis >= 0) name += fmt::format("[{}]", parameter.axis + 1);
  if (parameter.role == Role::noise || factor_count() == 1) return name;
  return fmt::format("{}.{}", position_of(kernel, parameter.term, parameter.factor), name);
}

std::vector<bool> Parameters::free_of(const std::vector<std::string>& fixed) const {
  const std::vector<Parameter> all = list();
  std::vector<bool> is_free(all.size(), true);
  for (const std::string& name : fixed) {
    const std::size_t dot = name.find('.');
    const bool owned = dot != std::string::npos;
    const std::optional<Role> role = role_named(owned ? name.substr(dot + 1) : name);
    bool known = false;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < all.size(); ++i) {
      names.push_back(name_of(all[i]));
      if (name == names.back() ||
          (role == all[i].role && (!owned || belongs_to(kernel, all[i], name.substr(0, dot))))) {
        is_free[i] = false;
        known = true;
      }
    }
    if (!known) {
      throw InputError(fmt::format("there is no parameter '{}' to fix; the model has {}", name,
                                   fmt::join(names, ", ")));
    }
  }
  return is_free;
}

void Parameters::split_length_scales(Index dimensions) {
  for (KernelTerm& term : kernel.terms) {
    for (KernelFactor& factor : term.factors) {
      if (factor.kind == KernelKind::periodic || factor.length_scale.size() != 1) continue;
      factor.length_scale = std::vector(dimensions, factor.length_scale.front());
    }
  }
}

template <class T>
void validate(const Parameters& parameters, Index dimensions) {
  validate_shape(parameters.kernel, dimensions);
  Parameters values = parameters;
  for (const Parameter& parameter : parameters.list()) {
    const double value = values[parameter];
    const bool noise = parameter.role == Role::noise;
    if (std::isfinite(value) && (value > 0 || (noise && value == 0))) continue;
    throw InputError(fmt::format("{} must be finite and {} zero, not {}",
                                 parameters.name_of(parameter), noise ? "at least" : "above",
                                 value));
  }
  // Sums of squared covariances must neither overflow nor vanish.
  const double diagonal = parameters.signal_variance() + parameters.noise;
  if (diagonal > std::sqrt(std::numeric_limits<T>::max()) ||
      diagonal < std::sqrt(std::numeric_limits<T>::min())) {
    throw InputError(fmt::format(
        "signal variance plus noise, {:g}, is out of range for {}-bit numbers; rescale the values",
        diagonal, 8 * sizeof(T)));
  }
}

template void validate<float>(const Parameters&, Index);
template void validate<double>(const Parameters&, Index);

}  // namespace penta::gp
