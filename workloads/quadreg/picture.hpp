#pragma once

#include <filesystem>
#include <string>

#include "workloads/quadreg/check.hpp"
#include "workloads/quadreg/problem.hpp"

namespace penta::quadreg {

/// "y = 1.5 x^2 + 3.5 x + 9", with at least these significant digits, and enough to give the curve
/// to a thousandth of `y_range` where the variable is at most `largest` in size.
std::string equation_of(const std::vector<double>& coefficients, std::string_view variable,
                        int digits, double largest, double y_range);

/// The fit over its data. Many rows are thinned, but no outlier is left out.
void write_png(const std::filesystem::path& path, const Problem& problem, const Fit& fit,
               const ErrorAnalysis& errors);

}  // namespace penta::quadreg
