#include "gp/models/vecchia/arch/simd_blocks.hpp"

#include <cmath>

#include "gp/covariance/arch/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/models/vecchia/arch/simd_blocks.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace penta::gp::HWY_NAMESPACE {

#include "gp/covariance/arch/simd_formulas-inl.hpp"

constexpr int lanes = hn::MaxLanes(Tag<double>());
using Team = OneThread;

HWY_INLINE Number<double> load(const double* from) { return hn::LoadU(Tag<double>(), from); }
HWY_INLINE void store(Number<double> value, double* to) { hn::StoreU(value, Tag<double>(), to); }
HWY_INLINE Number<double> inverse_root(Number<double> x) { return all(1.0) / square_root(x); }

#include "gp/models/vecchia/blocks-inl.hpp"

/// The task is a copy, so that the compiler knows that no store changes it.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void solve_vectors(const BlockTask task, Index worker, Index workers, Index run,
                   double* workspace) {
  if (task.job == BlockJob::gradient) {
    solve_share<true>(task, worker, workers, run, {workspace});
  } else {
    solve_share<false>(task, worker, workers, run, {workspace});
  }
}

}  // namespace penta::gp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace penta::gp {

HWY_EXPORT(solve_vectors);

void solve_share_in_simd(const BlockTask& task, Index worker, Index workers, Index run,
                         double* workspace) {
  HWY_DYNAMIC_DISPATCH(solve_vectors)(task, worker, workers, run, workspace);
}

}  // namespace penta::gp
#endif
