#pragma once

/// Compares the typical errors of Ozaki scheme II and of a native product, on a sample of C.
///
/// A native product rounds each of its partial sums s, which leaves a variance of 0.18 u² Σ s² for
/// the unit roundoff u. The emulation rounds a row a and a column b to integers, which leaves
/// (‖a‖² + ‖b‖²) / 12 in those units. On terms of random sign the first is 1.2 to 4.5 times the
/// second. It is less if the partial sums stay small: where the signs alternate, or the large
/// elements of a meet the small ones of b.

#include "linalg/device/products/emulated_problem.hpp"
#include "linalg/device/products/splitting/ozaki_scheme.hpp"

namespace penta::linalg::gpu {

/// A job is a small patch of C, which reads whole sectors of operands in either layout.
struct PartialSumsKernel {
  static constexpr int patches = 64;
  static constexpr int edge = 4;
  static constexpr int elements = edge * edge;
  static constexpr int segments = 64;  ///< of the depth; the partial sums are taken at their ends
  static constexpr int threads = elements * segments;
  static constexpr int teams_per_sm = 1;
  /// Large partial sums must not make up for small ones. So the ratio of the variances is capped,
  /// and one below `least_ratio` costs so much that a sixth of the sample rejects the product.
  /// Random signs give such a ratio to 3 elements in 1000 at most.
  static constexpr double largest_ratio = 4;
  static constexpr double least_ratio = 1.0 / 16;
  static constexpr double penalty = 16;

  struct Scratch {
    double sums[segments][elements];
  };

  EmulatedProblem<OzakiScheme> problem;
  double* margins;  ///< for each element of the sample: the ratio of the two variances, less 1

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    const MatmulProblem<double>& product = problem.product;
    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    const int element = team.thread % elements;
    const int segment = team.thread / elements;
    const auto depth = static_cast<int>(product.depth());
    const int end = (segment + 1) * depth / segments;
    for (int patch = team.index; patch < patches; patch += team.count) {
      // The patches form a Fibonacci lattice, so no two share rows or columns.
      const Index top = patch * product.c.rows / patches;
      const auto left = static_cast<Index>(patch * 0x9e3779b9U * 0x1p-32 * product.c.cols);
      const Index row = (top + element / edge) % product.c.rows;
      const Index col = (left + element % edge) % product.c.cols;
      const double* const a = in_global_memory(&product.a(row, 0));
      const double* const b = in_global_memory(&product.b_transposed(col, 0));
      double sum = 0;
#pragma unroll 8
      for (int k = segment * depth / segments; k < end; ++k) {
        sum += a[k * product.a.col_stride] * b[k * product.b_transposed.col_stride];
      }
      scratch.sums[segment][element] = sum;
      barrier();
      if (segment == 0) {
        margins[patch * elements + element] =
            margin(scratch, element, problem.rows_of_a[row], problem.rows_of_b[col]);
      }
      barrier();
    }
  }

 private:
  [[nodiscard]] PENTA_DEVICE double margin(const Scratch& scratch, int element, OzakiScheme::Row a,
                                           OzakiScheme::Row b) const {
    if (a.squares == 0 || b.squares == 0) return 0;
    const double scale_a = power_of_two(a.scale);
    const double scale_b = power_of_two(b.scale);
    double partial = 0;
    double squares = 0;
    for (const auto& of_segment : scratch.sums) {
      partial += of_segment[element] * scale_a * scale_b;
      squares += partial * partial;
    }
    const double native = 0.18 * 0x1p-106 * squares * problem.product.depth() / segments;
    const double emulated = (a.squares * scale_a * scale_a + b.squares * scale_b * scale_b) / 12;
    const double ratio = native / emulated;
    return ratio < least_ratio ? -penalty : fmin(ratio, largest_ratio) - 1;
  }
};

}  // namespace penta::linalg::gpu
