#pragma once

#include <filesystem>
#include <string>

#include "workloads/quadreg/check.hpp"
#include "workloads/quadreg/input.hpp"

namespace penta::quadreg {

/// "y = 1.5 x^2 + 3.5 x + 9", with this many significant digits.
std::string equation_of(const std::vector<double>& coefficients, std::string_view variable,
                        int digits);

/// The fit over its data. Many rows are thinned, but no outlier is left out.
void write_png(const std::filesystem::path& path, const Input& input, const Fit& fit,
               const Audit& audit);

}  // namespace penta::quadreg
