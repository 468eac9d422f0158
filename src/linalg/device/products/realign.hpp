#pragma once

/// The multistage main loop copies 16 bytes at a time only from lines that are aligned and end on
/// such a boundary, and it is fastest if they start on a sector. For large products it pays to copy
/// the others first, into lines that are padded with zeros.

#include <cstdlib>

#include "linalg/device/launch.hpp"
#include "linalg/device/products/main_loops/slice_loader.hpp"
#include "linalg/device/products/matmul_jobs.hpp"

namespace penta::linalg::gpu {

/// Copies `from` into the top left of `to`, whose lines lie end to end, and clears the rest.
template <class T>
struct PaddedCopyKernel {
  static constexpr int threads = 256;
  static constexpr int teams_per_sm = 4;
  static constexpr int each = 4;
  struct Scratch {};

  MatrixRef<const T> from;
  MatrixRef<T> to;

  PENTA_DEVICE void operator()(const TeamContext& team) const {
    const auto length = static_cast<unsigned>(to.cols);
    const auto count = static_cast<unsigned>(to.rows * to.cols);
    constexpr unsigned per_team = threads * each;
    for (unsigned first = team.index * per_team + team.thread; first < count;
         first += team.count * per_team) {
      T held[each];
#pragma unroll
      for (int i = 0; i < each; ++i) {
        const unsigned row = (first + i * threads) / length;
        const unsigned col = (first + i * threads) % length;
        held[i] = row < from.rows && col < from.cols ? from(row, col) : T{0};
      }
#pragma unroll
      for (int i = 0; i < each; ++i) {
        if (first + i * threads < count) to.data[first + i * threads] = held[i];
      }
    }
  }
};

template <class T>
class Realignment {
  static constexpr Index unit = Vector<T>::length;
  static constexpr Index cache_line = 128 / sizeof(T);

 public:
  explicit Realignment(const MatmulProblem<T>& problem) : problem_(problem) {
    // Padding the depth of one operand means padding that of the other.
    const bool pads_depth = by_rows(problem.a) || by_rows(problem.b_transposed);
    depth_ = pads_depth ? round_up(problem.depth(), unit) : problem.depth();
  }

  /// Of the copies. It is 0 if both operands will do as they are.
  [[nodiscard]] Index elements() const {
    return elements_of(problem_.a) + elements_of(problem_.b_transposed);
  }

  /// Queues the copies, and returns the same product of them.
  MatmulProblem<T> copy_to(T* memory, const Kokkos::Cuda& exec) const {
    MatmulProblem<T> aligned = problem_;
    for (MatrixRef<const T>* operand : {&aligned.a, &aligned.b_transposed}) {
      const Index count = elements_of(*operand);
      if (count == 0) continue;
      using Kernel = PaddedCopyKernel<T>;
      const bool rows = by_rows(*operand);
      const MatrixRef<T> lines = lines_for(*operand, memory);
      launch("penta::matmul::realign", exec, blocks_to_cover(count, Kernel::threads * Kernel::each),
             Kernel{rows ? *operand : operand->transposed(),
                    {memory, lines.rows, lines.row_stride, lines.row_stride, 1}});
      *operand = (rows ? lines : lines.transposed()).as_const();
      memory += count;
    }
    return aligned;
  }

 private:
  static bool by_rows(MatrixRef<const T> operand) {
    return std::abs(operand.col_stride) <= std::abs(operand.row_stride);
  }

  [[nodiscard]] Index elements_of(MatrixRef<const T> operand) const {
    const MatrixRef<const T> lines = by_rows(operand) ? operand : operand.transposed();
    if (has_aligned_rows(lines, sector_bytes) && lines.cols % unit == 0 && operand.cols == depth_) {
      return 0;
    }
    const MatrixRef<T> copy = lines_for(operand, nullptr);
    return copy.rows * copy.row_stride;
  }

  [[nodiscard]] MatrixRef<T> lines_for(MatrixRef<const T> operand, T* memory) const {
    const Index count = by_rows(operand) ? operand.rows : depth_;
    const Index length = by_rows(operand) ? depth_ : round_up(operand.rows, unit);
    return {memory, count, length, round_up(length, cache_line), 1};
  }

  MatmulProblem<T> problem_;
  Index depth_;
};

}  // namespace penta::linalg::gpu
