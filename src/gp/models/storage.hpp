#pragma once

/// Matrices with padded rows in the memory of a back end. Nothing here launches a kernel.

#include <string>

#include "core/host_array.hpp"
#include "core/kokkos.hpp"
#include "core/mirror.hpp"
#include "gp/covariance/factors.hpp"

namespace penta::gp {

/// A row-major matrix, left unset.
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

/// Such a matrix, with a side on the host.
template <class Exec, class T>
Mirror<T> mirrored(const std::string& label, Index rows, Index cols) {
  return {memory_of<Exec>, label, rows, cols, padded(cols, is_host<Exec>)};
}

/// Points with a row for each coordinate, ready to be uploaded.
template <class Exec, class T>
Mirror<T> mirrored(const std::string& label, const Points& points) {
  const Mirror<T> axes = mirrored<Exec, T>(label, points.dimensions, points.count());
  for (Index point = 0; point < points.count(); ++point) {
    for (Index axis = 0; axis < points.dimensions; ++axis) {
      axes.host_matrix()(axis, point) = static_cast<T>(points[point][axis]);
    }
  }
  return axes;
}

/// A kernel expression in the memory of a back end.
template <class Exec, class T>
class MirroredExpression {
 public:
  void upload(const Exec& exec, const GpKernel& kernel, const Axes& axes) {
    const Index count = factor_count(kernel);
    exec.fence();
    if (std::ssize(factors_.host()) != count) {
      factors_ = {memory_of<Exec>, "penta::gp::factors", count};
      scales_ = mirrored<Exec, T>("penta::gp::scales", 2 * count, axes.dimensions);
    }
    write_factors(kernel, axes, factors_.host(), scales_.host_matrix());
    factors_.upload(exec);
    scales_.upload(exec);
  }

  [[nodiscard]] Expression<T> get() const {
    return expression_in<T>(factors_.data(), scales_.matrix().as_const());
  }

 private:
  Mirror<Factor<T>> factors_;
  Mirror<T> scales_;
};

/// A row of a matrix, as a vector.
template <class T>
MatrixRef<T> row_of(MatrixRef<T> matrix, Index row) {
  return {&matrix(row, 0), matrix.cols, 1, matrix.col_stride, 1};
}

}  // namespace penta::gp
