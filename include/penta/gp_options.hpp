#pragma once

#include <penta/tuning.hpp>

namespace penta {

/// Two points r and r' have the covariance signal_variance · exp(-|r - r'|² / length_scale²), and
/// each observed value has the further variance `noise`.
struct Hyperparameters {
  double length_scale = 1;  ///< √2 times that of scikit-learn's RBF
  double noise = 0.01;
  double signal_variance = 1;
};

/// How the covariance matrix is factored. LU takes twice the work for the same answer.
enum class GpMethod { cholesky, lu };

struct GpOptions {
  Hyperparameters hyperparameters = {};
  bool center = false;  ///< the prior mean is the mean of the values, not zero
  GpMethod method = GpMethod::cholesky;
  Tuning tuning = {};
};

}  // namespace penta
