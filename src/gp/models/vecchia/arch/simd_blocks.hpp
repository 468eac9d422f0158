#pragma once

#include "gp/models/vecchia/blocks.hpp"

namespace penta::gp {

/// No SIMD vector has more doubles.
inline constexpr int most_lanes = row_alignment;

/// One worker's share of a task, with a block in each lane of the CPU's widest SIMD. `workspace`
/// holds most_lanes times BlockTask::workspace_size() numbers.
void solve_share_in_simd(const BlockTask& task, Index worker, Index workers, Index run,
                         double* workspace);

}  // namespace penta::gp
