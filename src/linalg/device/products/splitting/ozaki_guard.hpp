#pragma once

/// Decides, before anything is packed, whether Ozaki scheme II is as accurate as a native product.
///
/// Take a row a of A and a column b of B, of depth k, and the unit roundoff u. Rounding them to
/// integers changes their product by at most 0.7 √k u ‖a‖ ‖b‖, and typically by 0.14 to 0.27 u ‖a‖
/// ‖b‖. That is small against a native product's error only if the large elements of a meet those
/// of b.
///
/// The worst case. If |a| and |b| make the angles α and β with a constant vector, then |a| |b| is
/// at least ‖a‖ ‖b‖ cos(α + β). Where that cosine is 1/8 or more for the worst row and column,
/// every element's error is below (5.6 √k + 1) u |a| |b|, which is within the native bound k u |a|
/// |b|.
///
/// The typical case. partial_sums_kernel.hpp estimates both errors for a sample of C.

#include "linalg/device/products/matmul_jobs.hpp"
#include "linalg/device/products/splitting/ozaki_scheme.hpp"

namespace penta::linalg::gpu {

/// What the later kernels of the product share.
struct OzakiControl {
  int rejected;
  int tickets;   ///< tiles drawn
  int started;   ///< those of them that are not empty
  int finished;  ///< and whose main loop has ended
};

/// One team does it all.
struct OzakiGuardKernel {
  static constexpr int threads = 1024;
  static constexpr int teams_per_sm = 1;
  static constexpr float least_cosine = 0.125F;

  struct Summaries {
    const OzakiScheme::Row* rows;
    int count;
  };

  struct Scratch {
    double of_warp[threads / warp_size];
  };

  Summaries a;
  Summaries b;
  const double* margins;  ///< of PartialSumsKernel
  int margin_count;       ///< is 0 for a normwise bound
  OzakiControl* control;
  int* marks;  ///< of the native kernel's TileMask
  int mark_count;

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    const double of_a = least_flatness(team, a);
    const double of_b = least_flatness(team, b);
    bool accepted = of_a >= 0 && of_b >= 0;
    if (accepted && margin_count > 0) {
      const double cosine = of_a * of_b - sqrt((1 - of_a * of_a) * (1 - of_b * of_b));
      const double margin = all_reduce(
          team, margin_count, 0, [&](int i) { return margins[i]; },
          [](double x, double y) { return x + y; });
      accepted = cosine >= least_cosine && margin >= 0;
    }
    for (int i = team.thread; i < mark_count; i += threads) marks[i] = accepted ? 0 : 1;
    if (team.thread == 0) *control = {.rejected = accepted ? 0 : 1};
  }

 private:
  /// Joins term(0) to term(count - 1) and `start`, in a fixed order. Every thread gets the result.
  template <class Term, class Join>
  static PENTA_DEVICE double all_reduce(const TeamContext& team, int count, double start, Term term,
                                        Join join) {
    const auto in_warp = [&](double value) {
      for (int distance = 1; distance < warp_size; distance *= 2) {
        value = join(value, shuffle(value, (team.thread ^ distance) % warp_size));
      }
      return value;
    };
    double mine = start;
#pragma unroll 4
    for (int i = team.thread; i < count; i += threads) mine = join(mine, term(i));
    mine = in_warp(mine);
    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    barrier();
    if (team.thread % warp_size == 0) scratch.of_warp[team.thread / warp_size] = mine;
    barrier();
    return in_warp(scratch.of_warp[team.thread % warp_size]);
  }

  static PENTA_DEVICE double least_flatness(const TeamContext& team, Summaries operand) {
    return all_reduce(
        team, operand.count, 1, [&](int i) { return operand.rows[i].flatness; },
        [](double x, double y) { return fmin(x, y); });
  }
};

}  // namespace penta::linalg::gpu
