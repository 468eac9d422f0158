#pragma once

/// FP32 emulation on FP16 tensor cores: a main loop and its epilogue, for one tile at a time.

#include <penta/tuning.hpp>

#include "linalg/device/products/epilogues/fp16_epilogue.hpp"
#include "linalg/device/products/main_loops/wgmma_fp16.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg::gpu {

template <class Loop>
struct Fp16Kernel {
  using Scheme = Fp16Scheme;
  using Shape = typename Loop::Shape;
  using Epilogue = Fp16Epilogue<Loop>;
  static constexpr const char* name = "FP32 emulation on FP16 tensor cores";
  static constexpr ProductMethod method = ProductMethod::fp16_split;
  static constexpr PackedLayout layout = Loop::layout;
  static constexpr int band = 1536 / Shape::rows;  ///< as in TileGrid
  static constexpr int threads = Shape::threads;
  static constexpr int teams_per_sm = Shape::teams_per_sm;
  static_assert(Shape::rows % TileMask::edge == 0 && Shape::cols == TileMask::edge);

  struct Scratch {
    typename Loop::Scratch loop;
    typename Epilogue::Scratch epilogue;
  };

  EmulatedProblem<Scheme> problem;
  ErrorBound bound;
  TileMask fallback;  ///< gets the blocks that are left to the native kernel

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    const TileGrid& grid = problem.grid;
    Loop loop(team, scratch.loop, problem.a, problem.b);
    for (int tile = team.index; tile < grid.count(); tile += team.count) {
      const TileGrid::Corner corner = grid.corner_of(tile);
      bool done = grid.tile_of(problem.product, tile).empty();
      if (!done && Epilogue::prepare(scratch.epilogue, problem, corner, bound, team.thread)) {
        typename Loop::Accumulators sums;
        loop.multiply(team, sums, corner, problem.a.slices);
        done = Epilogue::store(team.opaque_copy(), scratch.epilogue,
                               grid.tile_of(problem.product, opaque(tile)), sums);
      }
      const Index row = corner.row + team.thread * TileMask::edge;
      if (team.thread < Shape::rows / TileMask::edge && row < problem.product.c.rows) {
        fallback.at({row, corner.col}) = done ? 0 : 1;
      }
      barrier();
    }
  }
};

}  // namespace penta::linalg::gpu
