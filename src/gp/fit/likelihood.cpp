#include "gp/fit/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <penta/error.hpp>

#include "core/clock.hpp"

namespace penta::gp {

Variables::Variables(const Parameters& given, const std::vector<bool>& is_free, bool scale_is_held)
    : given_(given),
      noise_is_free_(is_free.back()),
      scale_is_free_(!scale_is_held && (noise_is_free_ || given.noise == 0)) {
  const std::vector<Parameter> all = given.list();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].role == Role::signal_variance && !is_free[i]) scale_is_free_ = false;
  }
  if (scale_is_free_) {
    given_.noise /= given.signal_variance();
    for (KernelTerm& term : given_.kernel.terms) term.signal_variance /= given.signal_variance();
  }
  const bool only_scale = scale_is_free_ && given.kernel.terms.size() == 1;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!is_free[i] || (only_scale && all[i].role == Role::signal_variance)) continue;
    free_.push_back(all[i]);
    positions_.push_back(i);
  }
}

std::vector<double> Variables::of_given() const {
  Parameters relative = given_;
  relative.noise /= given_.signal_variance();
  std::vector<double> x;
  x.reserve(free_.size());
  for (const Parameter& parameter : free_) x.push_back(std::log(relative[parameter]));
  return x;
}

Parameters Variables::parameters_at(const std::vector<double>& x) const {
  Parameters at = given_;
  for (std::size_t i = 0; i < x.size(); ++i) at[free_[i]] = std::exp(x[i]);
  if (noise_is_free_) at.noise *= at.signal_variance();
  return at;
}

std::vector<double> Variables::chain(const Parameters& at,
                                     const std::vector<double>& gradient) const {
  std::vector<double> chained;
  for (std::size_t i = 0; i < free_.size(); ++i) {
    chained.push_back(gradient[positions_[i]]);
    if (!noise_is_free_ || free_[i].role != Role::signal_variance) continue;
    chained.back() +=
        gradient.back() * at.kernel.terms[free_[i].term].signal_variance / at.signal_variance();
  }
  return chained;
}

Likelihood::Likelihood(const Variables& variables, std::unique_ptr<Trainable> model, Index points,
                       std::function<void(const FitStatus&)> on_progress)
    : variables_(variables),
      model_(std::move(model)),
      on_progress_(std::move(on_progress)),
      status_{.points = points, .log_likelihood = no_value} {
  model_->upload();
}

void Likelihood::train(const std::vector<double>& x) {
  last_ = {x, no_value};
  last_kind_ = variables_.kind();
  last_gradient_.clear();
  try {
    Evidence evidence = model_->train(variables_.parameters_at(x));
    if (variables_.scale_is_free()) {
      last_scale_ = evidence.quadratic_form / evidence.size;
      evidence.quadratic_form = evidence.size;
      evidence.log_determinant += evidence.size * std::log(last_scale_);
    }
    const double value = evidence.log_marginal_likelihood();
    if (std::isfinite(value)) last_.value = value;
  } catch (const NotPositiveDefinite&) {
    refusal_ = std::current_exception();
  }
}

double Likelihood::operator()(const std::vector<double>& x, std::vector<double>* gradient) {
  if (x != last_.x || variables_.kind() != last_kind_) {
    const auto start = SteadyClock::now();
    train(x);
    last_seconds_ = seconds_since(start);
    ++status_.evaluations;
    status_.log_likelihood = std::max(status_.log_likelihood, last_.value);
    if (on_progress_) on_progress_(status_);
  }
  if (gradient == nullptr || x.empty() || last_.value == no_value) return last_.value;
  if (last_gradient_.empty()) {
    const auto start = SteadyClock::now();
    last_gradient_ = variables_.chain(variables_.parameters_at(x), model_->gradient(last_scale_));
    const double seconds = last_seconds_ + seconds_since(start);
    if (!thinned_ && (gradient_seconds_ == 0 || seconds < gradient_seconds_))
      gradient_seconds_ = seconds;
    std::ranges::replace_if(
        last_gradient_, [](double slope) { return !std::isfinite(slope); }, 0);
  }
  *gradient = last_gradient_;
  return last_.value;
}

bool Likelihood::adapt(const std::vector<double>& x) {
  if (!model_->adapt(variables_.parameters_at(x))) return false;
  last_kind_ = {};
  status_.log_likelihood = no_value;
  return true;
}

bool Likelihood::thin(bool on) {
  if (const bool thinned = model_->thin(on); thinned != thinned_) {
    thinned_ = thinned;
    last_kind_ = {};
    status_.log_likelihood = no_value;
  }
  return thinned_;
}

void Likelihood::refuse() const {
  if (refusal_) std::rethrow_exception(refusal_);
  throw InputError("no parameters that were tried give these values a likelihood; rescale them");
}

Parameters Likelihood::parameters_at(const std::vector<double>& x) {
  (*this)(x);
  Parameters at = variables_.parameters_at(x);
  at.noise *= last_scale_;
  for (KernelTerm& term : at.kernel.terms) term.signal_variance *= last_scale_;
  return at;
}

}  // namespace penta::gp
