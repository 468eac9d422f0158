#pragma once

#include <filesystem>
#include <string>

#include "workloads/quadreg/check.hpp"
#include "workloads/quadreg/problem.hpp"

namespace penta::quadreg {

/// "y = 1.5 x^2 + 3.5 x + 9", with this many significant digits.
std::string equation_of(const std::vector<double>& coefficients, std::string_view variable,
                        int digits);

/// The fit over its data. Many rows are thinned, but no outlier is left out.
void write_png(const std::filesystem::path& path, const Problem& problem, const Fit& fit,
               const ErrorAnalysis& errors);

}  // namespace penta::quadreg
