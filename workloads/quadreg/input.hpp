#pragma once

#include <string>

#include "harness/workload.hpp"
#include "workloads/quadreg/pairs.hpp"

namespace penta::quadreg {

struct Input {
  Data data;
  std::string x_name = "x";
  std::string y_name = "y";
  Remarks remarks;
};

/// The rows of the built-in sample that a request takes; zero if it reads a file.
std::int64_t generated_rows(const Request& request);

/// Reads `--data`, or makes the sample. Throws InputError if the pairs are fewer than `--size`, or
/// have too few distinct values of x to determine a polynomial of this degree.
Input load_input(const Request& request, int degree);

/// "a line", "a parabola", "a polynomial of degree 3".
std::string curve_name(int degree);

}  // namespace penta::quadreg
