#pragma once

#include "linalg/arch/gpu_instructions.hpp"

namespace penta::linalg::gpu {

/// What a kernel knows of the team that runs it.
struct TeamContext {
  int thread;     ///< this thread's rank in the team
  int index;      ///< the team's rank in the league
  int count;      ///< of teams
  void* scratch;  ///< the kernel's Scratch

  [[nodiscard]] PENTA_DEVICE int warp() const { return warp_of(thread); }

  /// Has the first thread call `action`. Unless its warp is seen to rejoin, the compiler gives up
  /// the registers that a warp shares, for the whole kernel.
  template <class Action>
  PENTA_DEVICE void once(Action action) const {
    if (thread == 0) action();
    rejoin_warp();
  }

  /// The same team. What is computed from its rank cannot move out of the enclosing loop, where it
  /// would take registers from every other step.
  [[nodiscard]] PENTA_DEVICE TeamContext opaque_copy() const {
    return {opaque(thread), index, count, scratch};
  }
};

template <class T>
__host__ PENTA_DEVICE constexpr T smaller(T a, T b) {
  return a < b ? a : b;
}

template <class T>
__host__ PENTA_DEVICE constexpr T larger(T a, T b) {
  return a > b ? a : b;
}

}  // namespace penta::linalg::gpu
