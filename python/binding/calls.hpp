#pragma once

/// The library's calls, on arrays whose type and place are known only at run time. Everything here
/// must be called on the thread that started Kokkos, and waits for its result.

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include <penta/gp_options.hpp>

#include "core/precision.hpp"

namespace penta::python {

struct AnyMatrix {
  MatrixRef<char> bytes;  ///< its strides count elements all the same
  Precision precision = Precision::f64;
  bool on_gpu = false;

  template <class T>
  [[nodiscard]] MatrixRef<T> as() const {
    return {reinterpret_cast<T*>(bytes.data), bytes.rows, bytes.cols, bytes.row_stride,
            bytes.col_stride};
  }
};

/// Returns CUDA's number for the GPU in use. Unlike the command, it binds no thread to a CPU.
int start_kokkos();
void stop_kokkos();

/// The arrays of one call have one precision, and lie in one place.
void matmul(const AnyMatrix& a, const AnyMatrix& b, const AnyMatrix& c, bool exact_products);
void cholesky(const AnyMatrix& a, bool exact_products);
void solve(const AnyMatrix& a, const AnyMatrix& b, bool exact_products);
/// To contiguous rows of doubles on the host.
void download(const AnyMatrix& from, const AnyMatrix& to);

/// A GaussianProcess in double. Its arrays are contiguous rows on the host, or lie on its own GPU.
class Process {
 public:
  virtual ~Process() = default;

  /// A `variance` without rows is left out.
  virtual void predict(const AnyMatrix& queries, const AnyMatrix& mean,
                       const AnyMatrix& variance) = 0;
  virtual void covariance(const AnyMatrix& queries, const AnyMatrix& out) = 0;
  virtual void sample(const AnyMatrix& queries, const AnyMatrix& out, std::uint64_t seed) = 0;
  virtual Index neighbors() = 0;
  virtual double log_marginal_likelihood() = 0;
  virtual std::map<std::string, double> gradient() = 0;
};

std::unique_ptr<Process> condition(const AnyMatrix& points, const AnyMatrix& values,
                                   const GpOptions& options, bool on_gpu);
GpOptions fit(const AnyMatrix& points, const AnyMatrix& values, const GpOptions& options,
              const FitOptions& fit_options, bool on_gpu);

}  // namespace penta::python
