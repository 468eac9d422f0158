#include "tests/linalg/routines.hpp"

#include <algorithm>
#include <array>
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

 private:
  std::vector<T> host_;
  Array<T*, Exec> memory_;
  MatrixRef<T> ref_;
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
