#pragma once

/// The micro-kernels and block sizes for this processor.

#include <penta/tuning.hpp>

#include "core/blocks.hpp"
#include "linalg/arch/cpu_kernels.hpp"

namespace penta::linalg::cpu {

/// The usual unit of a task's rows and columns, which the sides of every register tile divide.
inline constexpr Index grain = 48;

/// The largest diagonal block that one task factors, or solves with.
inline constexpr Index max_panel = 8 * grain;

/// The size of the fewest equal parts of `count` that are multiples of `unit` and at most `limit`.
constexpr Index even_block_size(Index count, Index limit, Index unit) {
  return round_up(blocks_to_cover(count, blocks_to_cover(count, limit)), unit);
}

struct Blocking {
  Index depth = 0;  ///< rows of the packed block of B. It sets the rounding, so no cache sets it
  Index width = 0;  ///< columns of that block, which stays in a core's L2 cache
  Index panel = 0;  ///< columns that a factorisation or a solve finishes at a time

  /// Rows that lie a multiple of a page apart share one set of the L1 cache. Where that has too few
  /// ways for a tile's rows of A and the passing B, such rows are copied before use.
  bool copy_paged_rows = false;
};

/// Throws InputError for an instruction set that this processor lacks.
template <class T>
const Kernels<T>& choose_kernels(InnerKernel which);

template <class T>
Blocking choose_blocking(const Kernels<T>& kernels);

}  // namespace penta::linalg::cpu
