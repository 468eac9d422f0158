#pragma once

/// The public calls on host data, so that the tests of their numbers need no Kokkos header.

#include <vector>

#include <penta/gp_options.hpp>

#include "core/backend.hpp"
#include "core/precision.hpp"
#include "gp/observations.hpp"

namespace penta::test {

struct GpData {
  gp::Points points;
  std::vector<double> values = {};
  gp::Points queries = {};
};

struct GpAnswers {
  double likelihood = 0;
  std::vector<Derivative> gradient;
  LeaveOneOut loo;
  std::vector<double> mean;
  std::vector<double> variance;
};

/// It predicts last, when the inverse has replaced the factor.
GpAnswers run_process(const GpData& data, const GpOptions& options,
                      Backend backend = built_backends().back(),
                      Precision precision = Precision::f64);

GpOptions run_fit(const GpData& data, const GpOptions& options, const FitOptions& fit_options = {});

}  // namespace penta::test
