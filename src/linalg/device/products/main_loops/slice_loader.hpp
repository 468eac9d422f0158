#pragma once

/// Moves an operand into team scratch, one slice of its depth after another.

#include <penta/matrix_ref.hpp>

#include "linalg/arch/gpu_warp_tile.hpp"
#include "linalg/device/team_context.hpp"

namespace penta::linalg::gpu {

/// Which lines of an operand are contiguous and aligned, so that they can be copied 16 bytes at a
/// time. An operand has the depth as its columns.
enum class Lines { rows, columns, neither };

struct Access {
  Lines a;
  Lines b;

  /// Aligned lines count only if they also end where a copy does.
  template <class T>
  [[nodiscard]] constexpr Access in_whole_copies(MatrixRef<const T> of_a,
                                                 MatrixRef<const T> of_b) const {
    const auto whole = [](Lines aligned, MatrixRef<const T> operand) {
      const Index length = aligned == Lines::rows ? operand.cols : operand.rows;
      return length % Vector<T>::length == 0 ? aligned : Lines::neither;
    };
    return {whole(a, of_a), whole(b, of_b)};
  }

  /// Whether a product copies an operand 16 bytes at a time. Beside an unaligned operand it does so
  /// only if the aligned one is row-major.
  [[nodiscard]] constexpr bool wide_a() const {
    return a == Lines::rows || (a == Lines::columns && b != Lines::neither);
  }
  [[nodiscard]] constexpr bool wide_b() const {
    return b == Lines::columns || (b == Lines::rows && a != Lines::neither);
  }
};

template <class T>
Access access_for(MatrixRef<const T> a, MatrixRef<const T> b) {
  const auto lines = [](MatrixRef<const T> operand) {
    if (has_aligned_rows(operand, widest_copy_bytes)) return Lines::rows;
    return has_aligned_rows(operand.transposed(), widest_copy_bytes) ? Lines::columns
                                                                     : Lines::neither;
  };
  return {lines(a), lines(b)};
}

/// Copies to scratch: by cp.async where the micro-kernel's GPUs have it, or else through registers.
template <bool Async>
struct Copier {
  /// Copies `Count` elements if `valid`, and otherwise writes as many zeros.
  template <int Count, class T>
  static PENTA_DEVICE void copy(T* scratch, const T* source, bool valid) {
    if constexpr (Async) {
      cp_async<Count * sizeof(T)>(scratch, source, valid);
    } else {
      Vector<T, Count> run = {};
      if (valid) run = *reinterpret_cast<const Vector<T, Count>*>(source);
      *reinterpret_cast<Vector<T, Count>*>(scratch) = run;
    }
  }

  static PENTA_DEVICE void commit() {
    if constexpr (Async) cp_async_commit();
  }

  template <int Pending>
  static PENTA_DEVICE void wait() {
    if constexpr (Async) cp_async_wait<Pending>();
  }
};

/// `Rows` x `Depth` elements in scratch, in lines that run along the depth or across it. The
/// elements that a warp reads together must lie in different banks. Long lines are padded to avoid
/// bank conflicts. Padding would add half to a line of 64 bytes, so there the groups of four
/// elements are swizzled: they change places by a rule that depends on the row.
template <class T, int Rows, int Depth, bool AlongDepth>
struct Slice {
  using Element = T;
  static constexpr bool along_depth = AlongDepth;
  static constexpr int depth = Depth;
  static constexpr int lines = AlongDepth ? Rows : Depth;
  static constexpr int length = AlongDepth ? Depth : Rows;
  static constexpr bool swizzled = AlongDepth && Depth * sizeof(T) == 64;
  static constexpr int padding = swizzled ? 0 : AlongDepth ? 4 : 32 / static_cast<int>(sizeof(T));
  static constexpr int pitch = length + padding;
  static constexpr int size = lines * pitch;

  const T* data;

  static PENTA_DEVICE int offset(int row, int k) {
    if constexpr (swizzled) k ^= 2 * row & (Depth - 4);
    return AlongDepth ? row * pitch + k : k * pitch + row;
  }
  PENTA_DEVICE T operator()(int row, int k) const { return data[offset(row, k)]; }
};

/// A thread's place in a patch of `Down` x `Across` threads that is laid over `matrix`. Neighbours
/// in a warp follow the direction in which the elements are closer.
template <int Down, int Across>
struct PatchPlace {
  bool by_rows;
  int row;
  int col;

  template <class T>
  PENTA_DEVICE PatchPlace(int thread, const MatrixRef<T>& matrix) {
    by_rows = llabs(matrix.col_stride) <= llabs(matrix.row_stride);
    row = by_rows ? thread / Across : thread % Down;
    col = by_rows ? thread % Across : thread / Down;
  }
};

/// One thread's share of the copying. A `Wide` loader is vectorised: it moves 16 bytes at a time,
/// and needs lines that are contiguous, and start and end on such a boundary; the other takes any
/// strides. What lies beyond the operand's edge becomes zero, so the micro-kernel has no edge
/// cases.
template <class Layout, int Threads, bool Wide, class Copy>
class SliceLoader {
  using T = typename Layout::Element;
  static constexpr int width = Wide ? widest_copy_bytes / static_cast<int>(sizeof(T)) : 1;
  static constexpr int across =
      Wide ? Layout::length / width : smaller(Layout::length, larger(16, Threads / Layout::lines));
  static constexpr int down = Threads / across;
  static constexpr int copies_per_line = Layout::length / (across * width);
  static constexpr int copies = Layout::lines / down * copies_per_line;
  static_assert(Layout::lines % down == 0);
  static_assert(!Layout::swizzled || (copies_per_line == 1 && down % 8 == 0));

 public:
  /// `operand` has the depth as its columns, and no more rows than a slice.
  PENTA_DEVICE SliceLoader(MatrixRef<const T> operand, int thread) {
    const MatrixRef<const T> lines = Layout::along_depth ? operand : operand.transposed();
    const PatchPlace<down, across> place(thread, lines);
    const int line = Wide ? thread / across : place.row;
    const int element = Wide ? thread % across * width : place.col;
    source_ = &lines(line, element);
    line_stride_ = lines.row_stride;
    element_stride_ = Wide ? 1 : lines.col_stride;
    target_ = Layout::along_depth ? Layout::offset(line, element) : Layout::offset(element, line);
    lines_left_ = static_cast<int>(lines.rows) - line;
    elements_left_ = static_cast<int>(lines.cols) - element;
  }

  /// Starts to copy the current slice.
  PENTA_DEVICE void copy(T* slice) const {
#pragma unroll
    for (int c = 0; c < copies; ++c) {
      const int line = c / copies_per_line * down;
      const int element = c % copies_per_line * across;
      const bool valid = line < lines_left_ && element < elements_left_;
      Copy::template copy<width>(slice + target_ + line * Layout::pitch + element,
                                 source_ + line * line_stride_ + element * element_stride_, valid);
    }
  }

  PENTA_DEVICE void advance() {
    source_ += Layout::depth * (Layout::along_depth ? element_stride_ : line_stride_);
    (Layout::along_depth ? elements_left_ : lines_left_) -= Layout::depth;
  }

 private:
  const T* source_;
  Index line_stride_;
  Index element_stride_;
  int target_;
  int lines_left_;
  int elements_left_;
};

}  // namespace penta::linalg::gpu
