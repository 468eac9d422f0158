#include "tests/linalg/routines.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <vector>

#include <penta/linalg.hpp>

#include "core/kokkos.hpp"

namespace penta::test {
namespace {

/// A Matrix in the memory of `Exec`. The allocation ends where the storage does, for sanitizers.
template <class Exec, class T>
class Placed {
 public:
  explicit Placed(const Matrix& matrix)
      : host_(matrix.storage.begin(), matrix.storage.end()),
        memory_(allocate<T*, Exec>("penta::test::matrix", host_.size())),
        ref_{memory_.data() + matrix.offset, matrix.rows, matrix.cols, matrix.row_stride,
             matrix.col_stride} {
    Kokkos::deep_copy(memory_, HostSpan<T*>(host_.data(), host_.size()));
  }

  void copy_to(Matrix& matrix) {
    Kokkos::deep_copy(HostSpan<T*>(host_.data(), host_.size()), memory_);
    std::copy(host_.begin(), host_.end(), matrix.storage.begin());
  }

  [[nodiscard]] MatrixRef<T> ref() const { return ref_; }

  [[nodiscard]] BatchRef<T> batch(Stacking stacking) const {
    const Index n = ref_.rows / stacking.count;
    return {{ref_.data, n, ref_.cols, stacking.row(0, 1, n) * ref_.row_stride, ref_.col_stride},
            stacking.count,
            stacking.row(1, 0, n) * ref_.row_stride};
  }

 private:
  std::vector<T> host_;
  Array<T*, Exec> memory_;
  MatrixRef<T> ref_;
};

/// The same for pivots and statuses.
template <class Exec>
class PlacedInts {
 public:
  explicit PlacedInts(const std::vector<int>& numbers)
      : memory_(allocate<int*, Exec>("penta::test::ints", numbers.size())) {
    Kokkos::deep_copy(memory_, HostSpan<const int*>(numbers.data(), numbers.size()));
  }

  void copy_to(std::vector<int>& numbers) const {
    Kokkos::deep_copy(HostSpan<int*>(numbers.data(), numbers.size()), memory_);
  }

  [[nodiscard]] MatrixRef<int> ref() const { return matrix_ref(memory_); }

 private:
  Array<int*, Exec> memory_;
};

template <class Exec, class T>
class RoutinesOn final : public Routines {
 public:
  void matmul(const Matrix& a, const Matrix& b, Matrix& c, const Tuning& tuning) override {
    const Placed<Exec, T> left(a);
    const Placed<Exec, T> right(b);
    Placed<Exec, T> result(c);
    Library::matmul(exec_, left.ref().as_const(), right.ref().as_const(), result.ref(), tuning);
    result.copy_to(c);
  }

  void cholesky(Matrix& a, const Tuning& tuning) override {
    Placed<Exec, T> placed(a);
    Library::cholesky(exec_, placed.ref(), tuning);
    placed.copy_to(a);
  }

  void lu(Matrix& a, const Tuning& tuning) override {
    Placed<Exec, T> placed(a);
    Library::lu(exec_, placed.ref(), tuning);
    placed.copy_to(a);
  }

  void solve(System system, const Matrix& factor, Matrix& b, const Tuning& tuning) override {
    constexpr std::array triangles{Triangle::lower, Triangle::lower_transposed,
                                   Triangle::unit_lower, Triangle::upper};
    const Placed<Exec, T> triangle(factor);
    Placed<Exec, T> sides(b);
    Library::solve_triangular(exec_, triangles.at(static_cast<std::size_t>(system)),
                              triangle.ref().as_const(), sides.ref(), tuning);
    sides.copy_to(b);
  }

  void gemm(double alpha, const Matrix& a, const Matrix& b, double beta, Matrix& c,
            const Tuning& tuning) override {
    const Placed<Exec, T> left(a);
    const Placed<Exec, T> right(b);
    Placed<Exec, T> result(c);
    Library::gemm(exec_, alpha, left.ref().as_const(), right.ref().as_const(), beta, result.ref(),
                  tuning);
    result.copy_to(c);
  }

  void syrk(double alpha, const Matrix& a, double beta, Matrix& c, const Tuning& tuning) override {
    const Placed<Exec, T> left(a);
    Placed<Exec, T> result(c);
    Library::syrk(exec_, alpha, left.ref().as_const(), beta, result.ref(), tuning);
    result.copy_to(c);
  }

  void cholesky_inverse(Matrix& a, const Tuning& tuning) override {
    Placed<Exec, T> placed(a);
    Library::cholesky_inverse(exec_, placed.ref(), tuning);
    placed.copy_to(a);
  }

  void lu_pivoted(Matrix& a, std::vector<int>& pivots, const Tuning& tuning) override {
    Placed<Exec, T> placed(a);
    const PlacedInts<Exec> rows(pivots);
    std::exception_ptr singular;
    try {
      Library::lu_pivoted(exec_, placed.ref(), rows.ref(), tuning);
    } catch (const SingularMatrix&) {
      singular = std::current_exception();
    }
    placed.copy_to(a);
    rows.copy_to(pivots);
    if (singular) std::rethrow_exception(singular);
  }

  void lu_solve(const Matrix& factor, const std::vector<int>& pivots, Matrix& b,
                const Tuning& tuning) override {
    const Placed<Exec, T> placed(factor);
    const PlacedInts<Exec> rows(pivots);
    Placed<Exec, T> sides(b);
    Library::lu_solve(exec_, placed.ref().as_const(), rows.ref().as_const(), sides.ref(), tuning);
    sides.copy_to(b);
  }

  std::vector<int> batched_cholesky(Stacking stacking, Matrix& a, const Tuning& tuning) override {
    std::vector<int> status(stacking.count, -7);
    Placed<Exec, T> placed(a);
    const PlacedInts<Exec> placed_status(status);
    Library::batched_cholesky(exec_, placed.batch(stacking), placed_status.ref(), tuning);
    placed.copy_to(a);
    placed_status.copy_to(status);
    return status;
  }

  void batched_solve(Stacking stacking, const Matrix& factors, Matrix& b) override {
    const Placed<Exec, T> placed(factors);
    Placed<Exec, T> sides(b);
    Library::batched_cholesky_solve(exec_, placed.batch(stacking).as_const(),
                                    sides.batch(stacking));
    sides.copy_to(b);
  }

  LaunchShape matmul_shape(Index n, const Tuning& tuning) override {
    return Library::matmul_shape(exec_, n, n, n, tuning);
  }

  LaunchShape factor_shape(Index n, const Tuning& tuning) override {
    return Library::factor_shape(exec_, n, tuning);
  }

 private:
  using Library = detail::Linalg<Exec, T>;
  Exec exec_;
};

}  // namespace

std::unique_ptr<Routines> routines_on(Backend backend, Precision precision) {
  return with_backend(backend, [&](auto exec) -> std::unique_ptr<Routines> {
    if (precision == Precision::f32) return std::make_unique<RoutinesOn<decltype(exec), float>>();
    return std::make_unique<RoutinesOn<decltype(exec), double>>();
  });
}

}  // namespace penta::test
