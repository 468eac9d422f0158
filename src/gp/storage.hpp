#pragma once

/// Matrices in the memory of a back end. Nothing here launches a kernel.

#include <algorithm>
#include <span>
#include <string>

#include "core/host_array.hpp"
#include "core/kokkos.hpp"
#include "core/memory.hpp"
#include "gp/covariance.hpp"

namespace penta::gp {

/// The back end whose memory an execution space uses.
template <class Exec>
inline constexpr Backend memory_of = is_host<Exec> ? Backend::serial : Backend::cuda;

template <class Exec, class T>
using DeviceSpan =
    Kokkos::View<T*, Kokkos::LayoutRight, typename Exec::memory_space, Kokkos::MemoryUnmanaged>;

/// A row-major matrix with padded rows, left unset.
template <class Exec, class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(const std::string& label, Index rows, Index cols) : rows_(rows), cols_(cols) {
    if constexpr (is_host<Exec>) {
      elements_.resize(rows * stride());  // on huge pages, unlike a View
    } else {
      elements_ = allocate<T*, Exec>(label, rows * stride());
    }
  }

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index stride() const { return padded(cols_, is_host<Exec>); }
  [[nodiscard]] MatrixRef<T> ref() { return {elements_.data(), rows_, cols_, stride(), 1}; }
  [[nodiscard]] MatrixRef<T> top(Index rows) { return ref().block(0, 0, rows, cols_); }

 private:
  std::conditional_t<is_host<Exec>, HostArray<T>, Array<T*, Exec>> elements_;
  Index rows_ = 0;
  Index cols_ = 0;
};

/// Such a matrix, and a page-locked one on the host that starts as zeros, padding included.
template <class Exec, class T>
class StagedMatrix {
 public:
  StagedMatrix(const std::string& label, Index rows, Index cols)
      : device_(label, rows, cols),
        host_(rows * device_.stride()),
        pinned_(memory_of<Exec>, host_.data(), host_.size() * sizeof(T)) {
    std::ranges::fill(host_, T{});
  }

  [[nodiscard]] MatrixRef<T> device() { return device_.ref(); }
  [[nodiscard]] MatrixRef<T> host() {
    MatrixRef<T> matrix = device();
    matrix.data = host_.data();
    return matrix;
  }
  [[nodiscard]] std::span<T> host_row(Index row) {
    return {&host()(row, 0), static_cast<std::size_t>(host().cols)};
  }

  /// Both are queued on `exec`: fence before touching the host's side.
  void upload(const Exec& exec) { Kokkos::deep_copy(exec, device_span(), host_span()); }
  void download(const Exec& exec) { Kokkos::deep_copy(exec, host_span(), device_span()); }

 private:
  // As bytes, so that deep_copy is compiled once for all element types.
  auto host_span() { return HostSpan<char*>(reinterpret_cast<char*>(host_.data()), bytes()); }
  auto device_span() {
    return DeviceSpan<Exec, char>(reinterpret_cast<char*>(device().data), bytes());
  }
  [[nodiscard]] std::size_t bytes() const { return host_.size() * sizeof(T); }

  Matrix<Exec, T> device_;
  HostArray<T> host_;
  Pinned pinned_;
};

/// A row of a matrix, as a vector.
template <class T>
MatrixRef<T> row_of(MatrixRef<T> matrix, Index row) {
  return {&matrix(row, 0), matrix.cols, 1, matrix.col_stride, 1};
}

}  // namespace penta::gp
