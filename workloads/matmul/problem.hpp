#pragma once

/// The problem: C = A B, for row-major matrices of any matching shapes.
///
///   for i, for j:  C[i][j] = Σ A[i][l] B[l][j]  over l

#include <cstdint>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include <penta/matrix_ref.hpp>

#include "core/host_array.hpp"
#include "harness/solver.hpp"
#include "harness/workload.hpp"

namespace penta::matmul_workload {

/// A is `rows` x `depth`, B is `depth` x `cols`.
struct Shape {
  Index rows = 0;
  Index cols = 0;
  Index depth = 0;

  /// The teams that cover C with a block each.
  [[nodiscard]] Launch covered_by(Block block) const {
    return {block, blocks_to_cover(rows, block.rows), blocks_to_cover(cols, block.cols)};
  }
};

template <class T>
struct Factors {
  HostArray<T> a;
  HostArray<T> b;
};

struct Problem : Shape {
  Precision precision = Precision::f64;
  std::variant<Factors<float>, Factors<double>> factors = {};
  /// C's shape as NumPy has it, where a vector for A or B takes a dimension away.
  std::vector<std::int64_t> output_shape = {};
  Remarks remarks = {};  ///< on the text files that were read
};

/// Three matrices without padding, all in one memory space.
template <class T>
struct Product : Shape {
  const T* a = nullptr;
  const T* b = nullptr;
  T* c = nullptr;
};

/// The finished product, on the host.
using Answer = std::variant<Product<float>, Product<double>>;

using Solver = SolverOf<Answer>;
using Variants = std::vector<VariantOf<Problem, Answer>>;

// workload.cpp
std::unique_ptr<Workload> workload(const Variants& more);
/// Throws InputError if `--probe` lies outside the product.
Estimate estimate_for(const Request& request, const Shape& shape, Precision precision);

// input.cpp
Shape generated_shape(const Arguments& arguments);
Problem read_problem(const Request& request);

// check.cpp
/// Throws InputError if the true product lies beyond the range of its precision.
std::vector<Check> check(const Request& request, const Problem& problem, Answer& answer);
Check compare(const Problem& problem, const Answer& answer, const Answer& reference);
/// The norm of C's error against a product in double, over the norm of that product. It is taken
/// over evenly spaced rows, which are the same for every variant.
double error_against_double(const Product<float>& product);

// output.cpp
Summary describe(const Request& request, const Problem& problem, const Answer& answer);
void write_output(const Request& request, const Problem& problem, const Answer& answer);
/// The row and column of the element to show.
std::pair<Index, Index> probe_of(const Request& request, const Shape& shape);

}  // namespace penta::matmul_workload
