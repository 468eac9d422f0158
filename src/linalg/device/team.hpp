#pragma once

#include "linalg/arch/gpu_instructions.hpp"

namespace penta::linalg::gpu {

/// What a kernel knows of the team that runs it.
struct Team {
  int thread;     ///< this thread's rank in the team
  int index;      ///< the team's rank in the league
  int count;      ///< of teams
  void* scratch;  ///< the kernel's Scratch

  [[nodiscard]] PENTA_DEVICE int warp() const { return thread / warp_size; }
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
