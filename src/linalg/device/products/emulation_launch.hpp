#pragma once

/// Launches an emulated product: summarise the rows, pack the operands, multiply, and leave to the
/// native kernel whatever could not be done accurately.

#include <algorithm>
#include <cstddef>
#include <utility>

#include "linalg/device/launch.hpp"
#include "linalg/device/pooled_memory.hpp"
#include "linalg/device/products/emulated_problem.hpp"
#include "linalg/device/products/emulation.hpp"
#include "linalg/device/products/ozaki_kernel.hpp"
#include "linalg/device/products/splitting/pack_kernels.hpp"
#include "linalg/device/products/splitting/partial_sums_kernel.hpp"

namespace penta::linalg::gpu {

/// Hands out consecutive arrays of one allocation. With none, it only counts their bytes.
class Arena {
 public:
  explicit Arena(void* memory = nullptr) : memory_(static_cast<std::byte*>(memory)) {}

  template <class T>
  T* take(Index count) {
    const Index offset = std::exchange(bytes_, bytes_ + round_up(count * sizeof(T), 1024));
    return memory_ == nullptr ? nullptr : reinterpret_cast<T*>(memory_ + offset);
  }

  [[nodiscard]] Index bytes() const { return bytes_; }

 private:
  std::byte* memory_;
  Index bytes_ = 0;
};

/// Whether the rows of Bᵀ are the first rows of A, as in syrk. One packed copy then serves both.
template <class T>
bool shares_operand(const MatmulProblem<T>& problem) {
  const MatrixRef<const T>& a = problem.a;
  const MatrixRef<const T>& b = problem.b_transposed;
  return b.data == a.data && b.row_stride == a.row_stride && b.col_stride == a.col_stride &&
         b.rows <= a.rows;
}

/// The memory and the steps that all schemes share, for one part of a product.
template <class Kernel>
class Packing {
  using Scheme = typename Kernel::Scheme;
  using Shape = typename Kernel::Shape;
  using T = typename Scheme::Element;

 public:
  Packing(const MatmulProblem<T>& product, Arena& arena)
      : shared_(shares_operand(product)),
        problem_{product, TileGrid(product.c.rows, product.c.cols, Shape::rows, Shape::cols)} {
    problem_.grid.band = Kernel::band;
    constexpr int slice_depth = Shape::width * Scheme::per_chunk;
    const Index depth = round_up(product.depth(), std::max(slice_depth, +PackKernel<Scheme>::edge));
    const auto packed = [&](int rows) {
      const Index count = Scheme::planes * rows * depth / Scheme::per_chunk;
      return PackedOperand{arena.take<Chunk>(count), rows, static_cast<int>(depth / slice_depth),
                           Kernel::layout};
    };
    const int rows = problem_.grid.down * Shape::rows;
    const int cols = problem_.grid.across * Shape::cols;
    problem_.a = packed(shared_ ? std::max(rows, cols) : rows);
    problem_.b = shared_ ? problem_.a : packed(cols);
    problem_.rows_of_a = arena.take<typename Scheme::Row>(rows);
    problem_.rows_of_b = shared_ ? problem_.rows_of_a : arena.take<typename Scheme::Row>(cols);
    const TileGrid blocks = TileMask::grid_over(product.c);
    mask_ = {arena.take<int>(blocks.count()), blocks.across};
  }

  [[nodiscard]] const EmulatedProblem<Scheme>& problem() const { return problem_; }
  [[nodiscard]] TileMask mask() const { return mask_; }

  void summarise(const Kokkos::Cuda& exec, bool one_team) const {
    const RowSummaryKernel<Scheme> kernel{a(), b()};
    launch("penta::matmul::summarise_rows", exec, one_team ? 1 : kernel.jobs(), kernel);
  }

  void pack(const Kokkos::Cuda& exec, bool one_team, const int* rejected) const {
    const PackKernel<Scheme> kernel{
        {a(), problem_.a}, {b(), shared_ ? PackedOperand{} : problem_.b}, rejected};
    launch("penta::matmul::pack", exec, one_team ? 1 : kernel.jobs(), kernel);
  }

 private:
  [[nodiscard]] SourceOperand<Scheme> a() const { return {problem_.product.a, problem_.rows_of_a}; }
  [[nodiscard]] SourceOperand<Scheme> b() const {
    if (shared_) return {};
    return {problem_.product.b_transposed, problem_.rows_of_b};
  }

  bool shared_;
  EmulatedProblem<Scheme> problem_;
  TileMask mask_;
};

/// One part of a product by FP32 emulation. The constructor lays out its memory, and run() returns
/// the blocks that are left to the native kernel.
template <class Kernel>
class Fp16Launch {
 public:
  static constexpr Index most_depth = Index{1} << 30;

  static Index teams_for(Index tiles, const Kokkos::Cuda& /*exec*/, bool one_team) {
    return one_team ? 1 : tiles;
  }

  Fp16Launch(const EmulationCall<float>& call, const MatmulProblem<float>& part, Arena& arena)
      : call_(call), packing_(part, arena) {}

  TileMask run() const {
    packing_.summarise(call_.exec, call_.one_team);
    packing_.pack(call_.exec, call_.one_team, nullptr);
    launch("penta::matmul::fp16", call_.exec,
           teams_for(packing_.problem().grid.count(), call_.exec, call_.one_team),
           Kernel{packing_.problem(), call_.bound, packing_.mask()});
    return packing_.mask();
  }

 private:
  const EmulationCall<float>& call_;
  Packing<Kernel> packing_;
};

/// The same for FP64 emulation.
template <class Kernel>
class OzakiLaunch {
 public:
  static constexpr Index most_depth = OzakiScheme::most_depth;

  static Index teams_for(Index tiles, const Kokkos::Cuda& exec, bool one_team) {
    return std::min<Index>(tiles, one_team ? 1 : multiprocessors(exec) * Kernel::teams_per_sm);
  }

  OzakiLaunch(const EmulationCall<double>& call, const MatmulProblem<double>& part, Arena& arena)
      : call_(call),
        packing_(part, arena),
        teams_(teams_for(packing_.problem().grid.count(), call.exec, call.one_team)),
        residues_(arena.take<typename Kernel::Residues>(2 * teams_)),
        margins_(arena.take<double>(sample_size)),
        control_(arena.take<OzakiControl>(1)) {}

  TileMask run() const {
    const EmulatedProblem<OzakiScheme>& problem = packing_.problem();
    const MatmulProblem<double>& part = problem.product;
    const bool componentwise = call_.bound == ErrorBound::componentwise;
    packing_.summarise(call_.exec, call_.one_team);
    if (componentwise) {
      launch("penta::matmul::partial_sums", call_.exec,
             call_.one_team ? 1 : PartialSumsKernel::patches, PartialSumsKernel{problem, margins_});
    }
    launch("penta::matmul::guard", call_.exec, 1,
           OzakiGuardKernel{{problem.rows_of_a, static_cast<int>(part.c.rows)},
                            {problem.rows_of_b, static_cast<int>(part.c.cols)},
                            margins_,
                            componentwise ? sample_size : 0,
                            control_,
                            packing_.mask().marks,
                            TileMask::grid_over(part.c).count()});
    packing_.pack(call_.exec, call_.one_team, &control_->rejected);
    launch("penta::matmul::int8", call_.exec, teams_, Kernel{problem, control_, residues_});
    return packing_.mask();
  }

 private:
  static constexpr int sample_size = PartialSumsKernel::patches * PartialSumsKernel::elements;

  const EmulationCall<double>& call_;
  Packing<Kernel> packing_;
  Index teams_;
  typename Kernel::Residues* residues_;
  double* margins_;
  OzakiControl* control_;
};

/// Calls `use` for parts of the product whose packed operands take at most `bytes` together.
template <class Scheme, class T, class Use>
void for_each_part(const MatmulProblem<T>& problem, Index bytes, Index most_depth, Use use) {
  constexpr Index unit = 768;  // which every tile and slice divides
  constexpr Index element_bytes = Scheme::planes * sizeof(Chunk) / Scheme::per_chunk;
  constexpr Index wanted_depth = 3072;
  const auto even_part = [](Index total, Index most, Index step) {
    const Index parts = blocks_to_cover(total, std::max(most / step, Index{1}) * step);
    return round_up(blocks_to_cover(total, parts), step);
  };
  const Index most_rows = bytes / element_bytes / std::min(wanted_depth, problem.depth()) / 2;
  const Index rows = even_part(problem.c.rows, most_rows, unit);
  const Index cols = even_part(problem.c.cols, most_rows, unit);
  const bool one_copy = shares_operand(problem) && rows >= problem.c.rows;
  const Index lines = one_copy ? rows : rows + cols;
  const Index depth =
      even_part(problem.depth(), std::min(most_depth, bytes / element_bytes / lines), 256);
  for (Index row = 0; row < problem.c.rows; row += rows) {
    for (Index col = 0; col < problem.c.cols; col += cols) {
      for (Index k = 0; k < problem.depth(); k += depth) {
        MatmulProblem<T> part = problem.block(row, col, rows, cols).depth_range(k, depth);
        if (k > 0) part.beta = 1;
        if (!part.empty()) use(part);
      }
    }
  }
}

/// Returns false, with nothing queued, if there is no memory for the packed operands.
template <template <class> class Launch, class Kernel, class T>
bool multiply_emulated(const EmulationCall<T>& call) {
  using Scheme = typename Kernel::Scheme;
  const auto for_each = [&](auto use) {
    for_each_part<Scheme>(call.problem, most_packed_bytes<T>(call.exec), Launch<Kernel>::most_depth,
                          use);
  };
  Index bytes = 0;
  for_each([&](const MatmulProblem<T>& part) {
    Arena counter;
    const Launch<Kernel> laid_out(call, part, counter);
    bytes = std::max(bytes, counter.bytes());
  });
  const PooledMemory memory(call.exec, bytes);
  if (memory.data() == nullptr) return false;
  for_each([&](const MatmulProblem<T>& part) {
    Arena arena(memory.data());
    call.fallback(part, Launch<Kernel>(call, part, arena).run());
  });
  return true;
}

}  // namespace penta::linalg::gpu
