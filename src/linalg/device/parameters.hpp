#pragma once

/// The tuning constants of the GPU engine, in one table for each architecture. A port to another
/// GPU starts from the H100's table and changes what it has measured.

#include <array>
#include <type_traits>

#include <penta/matrix_ref.hpp>

namespace penta::linalg::gpu {

/// Three ways to write the same main loop. The compiler interleaves each differently, which is
/// worth up to a tenth of the speed, so every tile names the ones that measured best for it.
enum class Schedule {
  barrier_inside,  ///< the loop's body starts at a slice's second step
  barrier_last,    ///< the body starts at the first step
  copies_first,    ///< the body starts at the first step, and issues the next copies before it
};

/// What a tile's products cost. matmul_cost.hpp has the model.
struct TileCosts {
  double speed = 1;       ///< of the main loop, as a share of the FP64 tensor cores' peak
  double overhead = 0;    ///< the depth that takes as long as the prologue and epilogue
  double partial = 0;     ///< what a wave with fewer than `teams_per_sm` adds, in tiles
  double alone = 0;       ///< what a wave of one team on each multiprocessor adds to that
  double unaligned = 0;   ///< the share that copies of single elements add to the main loop
  double straddling = 0;  ///< the same for wide copies from lines that start within a sector
};

struct TileSizes {
  int rows;  ///< of the result that a team holds in registers
  int cols;
  int warp_rows;  ///< of one warp's part of it
  int warp_cols;
  int depth;         ///< of the slices of A and B that pass through scratch
  int stages;        ///< of the pipeline: one slice is multiplied while the others arrive
  int teams_per_sm;  ///< the occupancy to compile for, which limits a thread's registers
  TileCosts costs = {};
  Schedule matmul_schedule = Schedule::barrier_inside;
  Schedule factor_schedule = Schedule::barrier_last;
};

/// The rows of the table of tiles, in order.
enum class TileKind {
  large,           ///< fills the register file, and moves the fewest bytes for each flop
  tf32,            ///< the same for FP32 emulation on TF32 tensor cores
  half,            ///< for a shorter depth: one team's epilogue overlaps another's main loop
  medium,          ///< for problems with too few large tiles to fill the device
  medium_3_teams,  ///< the same with a stage less, which makes room for a third team
  compact,        ///< for large products in 40 KiB of scratch, within which the next three stay too
  narrow,         ///< for few columns, where memory bandwidth is the limit
  small,          ///< for a short depth, and the largest that a factorisation can keep whole
  tiny,           ///< for results with too few of the others to fill the device
  tiny_deep,      ///< the same with slices of whole cache lines, where 45 KiB are allowed
  portable_deep,  ///< for the portable micro-kernel, where 66 KiB are allowed
  portable_large,  ///< the same in 40 KiB, with twice as many barriers
  portable_small,
};

/// The cost model of products. A cost is a time, counted in the FP64 multiply-adds that one
/// multiprocessor could do in it: about 250,000 a microsecond.
struct ProductCosts {
  double split_k_launch;     ///< of the kernel that reduces the partial sums
  double split_k_per_byte;   ///< of partial sums
  Index least_split_depth;   ///< of one part of a split-K product
  Index most_narrow_depth;   ///< in f64, whose narrow slices are half a cache line deep
  Index matvec_jobs_per_sm;  ///< many short jobs keep the memory busy to the end
  Index least_matvec_depth;  ///< of one such job
  double staged_overhead;    ///< what the staged epilogue adds to a tile's overhead
  TileCosts sliced_k;
  double sliced_k_head_start;  ///< it has no pipeline to fill
  double tf32_launch;          ///< of the kernels around the product
  double realign_per_byte;
  double realign_launch;
};

/// A factorisation splits off panels of `width` columns until at most `most_at_once` rows are left.
/// A panel is factored recursively, down to `leaf` columns.
struct Panels {
  Index width;
  Index most_at_once;
  Index leaf = Index{1} << 40;
};

/// For a product that is emulated from packed operands. The costs are in the same unit as above.
struct EmulationParameters {
  Index least_depth;  ///< from which it is as accurate as a native product, and can pay
  double speed;       ///< as in TileCosts
  Index overhead;
  double pack_per_element;
  double launch_overhead;
  Panels cholesky;
};

/// The sizes of a WgmmaShape, and what they cost.
struct WgmmaParameters {
  int warpgroups;
  int blocks;
  int cols;
  int width;
  int stages;
  int teams_per_sm;
  EmulationParameters costs;
};

struct FactorParameters {
  Index least_large_side;      ///< of a matrix that takes the large tile
  Index least_large_order;     ///< the same for its geometric mean, on the whole device
  Index least_tiles_to_share;  ///< a multiprocessor between two teams
  Panels large_panels;         ///< for the large tile
  Panels medium_panels;        ///< for 64 x 64 tiles on tensor cores
  Panels portable_panels;
  Panels one_team_panels;      ///< for one team with 64 x 64 tiles
  Index most_vector_solves;    ///< columns that are faster one by one than in tiles
  Index least_transposed_lu;   ///< rows from which pivoted LU transposes a column-major matrix
  Index team_flops_per_pivot;  ///< that one team does while the device passes one pivot
};

using Tiles = std::array<TileSizes, static_cast<int>(TileKind::portable_small) + 1>;

struct Parameters {
  Tiles tiles;
  ProductCosts products;
  WgmmaParameters wgmma;         ///< for emulation on FP16 or INT8 tensor cores
  WgmmaParameters small_wgmma;   ///< the same in 40 KiB
  int least_fp64_slowdown;       ///< of a GPU that emulates FP64 by mma.sync
  EmulationParameters mma_int8;  ///< estimated from the specifications of RTX cards
  FactorParameters factor;

  constexpr TileSizes& tile(TileKind kind) { return tiles[static_cast<int>(kind)]; }
  [[nodiscard]] constexpr TileSizes tile(TileKind kind) const {
    return tiles[static_cast<int>(kind)];
  }
};

/// Measured on an H100, with CUDA 13.0.
template <class T>
constexpr Parameters hopper() {
  constexpr bool f64 = std::is_same_v<T, double>;
  constexpr Schedule inside = Schedule::barrier_inside;
  constexpr Schedule copies_first = Schedule::copies_first;
  // A tile is: rows, cols, warp_rows, warp_cols, depth, stages, teams_per_sm, and its costs: speed,
  // overhead, partial, alone, unaligned, straddling. What is empty is not used.
  constexpr Tiles of_doubles{{
      {128, 128, 64, 32, 16, 4, 1, {0.973, 71, 0, 0, 0.11, 0.02}},       // large
      {},                                                                // tf32
      {128, 64, 64, 32, 16, 3, 2, {0.942, 44, 0.07, 0.08, 0.32, 0.11}},  // half
      {64, 64, 32, 32, 16, 4, 2, {0.896, 40, 0.07, 0.03, 0.38, 0.34}},   // medium
      {64, 64, 32, 32, 16, 3, 3, {0.882, 42, 0.13, 0.23, 0.23, 0.31}},   // medium_3_teams
      {128, 64, 64, 32, 8, 3, 2, {0.905, 40, 0.2, 0, 0.31, 0.06}},       // compact
      {128, 32, 32, 32, 8, 3, 4, {0.776, 27, 0.05, 0.36, 0.68, 0.49}},   // narrow
      {64, 64, 32, 32, 8, 4, 4, {0.835, 19, 0.02, 0.31, 0.28, 0.27}, inside, inside},  // small
      {64, 32, 16, 32, 8, 5, 4, {0.684, 36, 0.13, 0.13, 0.66, 0.42}},                  // tiny
      {64, 32, 16, 32, 16, 3, 4, {0.684, 30, 0.13, 0.13, 0.37, 0.44}},                 // tiny_deep
      {128, 128, 64, 32, 16, 2, 1, {0.40, 40}},     // portable_deep
      {128, 128, 64, 32, 8, 2, 1, {0.39, 40}},      // portable_large
      {64, 64, 32, 32, 8, 2, 3, {0.34, 30, 0.15}},  // portable_small
  }};
  constexpr Tiles of_floats{{
      {128, 128, 64, 32, 16, 4, 1},                                         // large
      {128, 128, 64, 32, 32, 3, 1, {0.975, 79, 0, 0, 0.18}, copies_first},  // tf32
      {},                                                                   // half
      {64, 64, 32, 32, 16, 4, 2, {0.87, 42, 0.18, 0, 0.06, 0.01}},          // medium
      {},                                                                   // medium_3_teams
      {128, 64, 64, 32, 16, 3, 2, {0.902, 30, 0.19, 0.07, 0.22, 0.02}, copies_first},  // compact
      {128, 32, 32, 32, 16, 3, 4, {0.906, 24, 0.15, 0.3, 0.21, 0.07}},                 // narrow
      {64, 64, 32, 32, 16, 4, 2, {}, inside, inside},                                  // small
      {64, 32, 16, 32, 16, 4, 4, {0.842, 32, 0.24, 0.24, 0.27, 0.09}},                 // tiny
      {},                                                                              // tiny_deep
      {},                                             // portable_deep
      {128, 64, 64, 32, 16, 2, 2, {0.71, 40, 0.15}},  // portable_large
      {64, 64, 32, 32, 8, 2, 3, {0.59, 30, 0.15}},    // portable_small
  }};
  constexpr Panels never{0, Index{1} << 40};
  // Costs are: least_depth, speed, overhead, pack_per_element, launch_overhead, cholesky.
  constexpr WgmmaParameters int8{
      2, 1, 256, 8, 4, 1, {1024, 2.06, 1090, 3.2, 1e7, {10240, 7680, 2048}}};
  constexpr WgmmaParameters small_int8{1, 2, 128, 4, 2, 3, {1024, 1.14, 200, 3.2, 1.5e7, never}};
  constexpr WgmmaParameters fp16{2, 2, 128, 8, 2, 1, {512, 4.4, 850, 1.25, 0, {4096, 5120, 1024}}};
  constexpr WgmmaParameters small_fp16{
      1, 2, 128, 2, 2, 2, {512, 3.2, 200, 1.05, 5.4e6, {4096, 5120, 1024}}};
  return {.tiles = f64 ? of_doubles : of_floats,
          .products = {.split_k_launch = f64 ? 8.75e5 : 9.6e5,
                       .split_k_per_byte = f64 ? 0.092 : 0.096,
                       .least_split_depth = 48,
                       .most_narrow_depth = 64,
                       .matvec_jobs_per_sm = 32,
                       .least_matvec_depth = 1024,
                       .staged_overhead = f64 ? 6 : 3,
                       .sliced_k = f64 ? TileCosts{0.182, 72, 0.5} : TileCosts{0.262, 96, 0.28},
                       .sliced_k_head_start = 1.8e5,
                       .tf32_launch = 2.5e6,
                       .realign_per_byte = f64 ? 0.16 : 0.174,
                       .realign_launch = 1.48e6},
          .wgmma = f64 ? int8 : fp16,
          .small_wgmma = f64 ? small_int8 : small_fp16,
          .least_fp64_slowdown = 8,
          .mma_int8 = {256, 0.45, 1000, 15, 8e6, {4096, 1024, 256}},
          .factor = {.least_large_side = 1024,
                     .least_large_order = 5632,
                     .least_tiles_to_share = 72 * 72,
                     .large_panels = {4096, 12288},
                     .medium_panels = {3072, 8192},
                     .portable_panels = {1536, 6144},
                     .one_team_panels = {768, 1024},
                     .most_vector_solves = 4,
                     .least_transposed_lu = 512,
                     .team_flops_per_pivot = 70000}};
}

/// An A100 has the scratch for two teams with medium tiles only if each has one stage less. By its
/// specifications, its TF32 tensor cores are faster against its FP64 ones; that is not measured.
template <class T>
constexpr Parameters ampere() {
  Parameters table = hopper<T>();
  table.tile(TileKind::medium).stages = 3;
  table.tile(TileKind::tf32).costs.speed *= 1.4;
  return table;
}

/// The table of the architecture that is compiled for.
template <class T>
inline constexpr Parameters parameters = PENTA_CUDA_ARCH == 80 ? ampere<T>() : hopper<T>();

}  // namespace penta::linalg::gpu
