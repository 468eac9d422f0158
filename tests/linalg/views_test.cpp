/// The public header, as a Kokkos program would use it.

#include <gtest/gtest.h>

#include <utility>

#include <penta/batched.hpp>
#include <penta/linalg.hpp>

#include "core/kokkos.hpp"
#include "tests/linalg/residuals.hpp"
#include "tests/support/own_instance.hpp"

namespace penta::test {
namespace {

/// A, X and B = A X are subviews of one View. Only the instance's own order links the steps.
template <class Exec, class ViewLayout>
void expect_round_trip(bool by_cholesky) {
  constexpr int n = 203;
  constexpr int sides = 5;
  const Matrix a = definite_matrix(n, by_cholesky);
  const Matrix x = random_matrix(n, sides, 1);

  const OwnInstance<Exec> own;
  const Exec& exec = own.exec;
  const Kokkos::View<double**, ViewLayout, typename Exec::memory_space> all("penta::test::all",
                                                                            n + 3, n + 2 * sides);
  const auto host = Kokkos::create_mirror(all);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) host(i + 1, j) = a(i, j);
    for (int j = 0; j < sides; ++j) host(i + 1, n + j) = x(i, j);
  }
  Kokkos::fence();

  const std::pair rows{1, n + 1};
  const auto columns = [&](int first, int count) {
    return Kokkos::subview(all, rows, std::pair{first, first + count});
  };
  const auto matrix = columns(0, n);
  const auto many = columns(n + sides, sides - 1);
  const auto last = Kokkos::subview(all, rows, n + 2 * sides - 1);

  Kokkos::deep_copy(exec, all, host);
  penta::matmul(exec, matrix, columns(n, sides), columns(n + sides, sides));
  if (by_cholesky) {
    penta::cholesky(exec, matrix);
    penta::cholesky_solve(exec, matrix, many);
    penta::cholesky_solve(exec, matrix, last);
  } else {
    penta::lu(exec, matrix);
    penta::lu_solve(exec, matrix, many);
    penta::lu_solve(exec, matrix, last);
  }
  Kokkos::deep_copy(exec, host, all);
  exec.fence();

  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < sides; ++j) ASSERT_NEAR(host(i + 1, n + sides + j), x(i, j), 1e-13);
  }
  EXPECT_THROW(penta::matmul(exec, matrix, matrix, matrix), InputError);
}

template <class View>
View view_of(const Matrix& matrix) {
  View view("penta::test::view", matrix.rows, matrix.cols);
  const auto host = Kokkos::create_mirror(view);
  for (Index i = 0; i < matrix.rows; ++i) {
    for (Index j = 0; j < matrix.cols; ++j) host(i, j) = matrix(i, j);
  }
  Kokkos::deep_copy(view, host);
  return view;
}

template <class View>
void expect_near(const View& view, const Matrix& expected) {
  const auto host = Kokkos::create_mirror(view);
  Kokkos::deep_copy(host, view);
  for (Index i = 0; i < expected.rows; ++i) {
    for (Index j = 0; j < expected.cols; ++j) ASSERT_NEAR(host(i, j), expected(i, j), 1e-9);
  }
}

/// Kokkos's default layout for the back end, and its transpose.
template <class Exec>
void expect_general_calls(const Exec& exec) {
  using View = Kokkos::View<double**, typename Exec::memory_space>;
  constexpr int n = 70;
  const Matrix a = random_matrix(n, n, 1);
  const Matrix x = random_matrix(n, 3, 2);
  const View known = view_of<View>(x);
  const View b("penta::test::b", n, 3);
  const Kokkos::View<int*, typename Exec::memory_space> pivots("penta::test::pivots", n);

  View matrix = view_of<View>(a);
  penta::gemm(exec, 1, penta::transposed(matrix), known, 0, b);
  penta::solve(exec, penta::transposed(matrix), b);
  expect_near(b, x);

  matrix = view_of<View>(a);
  const auto vector = Kokkos::subview(b, Kokkos::ALL, 1);
  penta::gemm(exec, 1, penta::transposed(Kokkos::subview(known, Kokkos::ALL, 1)),
              penta::transposed(matrix), 0, penta::transposed(vector));
  penta::lu(exec, matrix, pivots);
  penta::lu_solve(exec, matrix, pivots, vector);
  expect_near(b, x);

  // I + X Xᵀ and its inverse, in the upper triangle. Its first row and column are whole there.
  matrix = view_of<View>(identity_matrix(n));
  penta::syrk(exec, 1, known, 1, penta::transposed(matrix));
  const View original("penta::test::original", n, n);
  Kokkos::deep_copy(original, matrix);
  penta::cholesky(exec, penta::transposed(matrix), Tuning{});
  penta::cholesky_inverse(exec, penta::transposed(matrix));
  const View one("penta::test::one", 1, 1);
  penta::matmul(exec, penta::transposed(Kokkos::subview(matrix, 0, Kokkos::ALL)),
                Kokkos::subview(original, 0, Kokkos::ALL), one);
  expect_near(one, identity_matrix(1));

  // A Tuning in the place where another overload has a View.
  matrix = view_of<View>(identity_matrix(n));
  Tuning tuning;
  penta::lu(exec, matrix, tuning);
  penta::lu_solve(exec, matrix, b, tuning);
  expect_near(b, x);

  matrix = View("penta::test::zeros", n, n);
  EXPECT_THROW(penta::solve(exec, matrix, b), SingularMatrix);
  expect_near(b, x);
  EXPECT_THROW(penta::lu(exec, matrix, Kokkos::subview(pivots, std::pair{0, 5})), InputError);
}

/// Matrix i is i times a definite one, so the first is refused.
template <class Exec>
void expect_batched_calls(const Exec& exec) {
  using Space = typename Exec::memory_space;
  constexpr int count = 5;
  constexpr int n = 11;
  const Matrix a = definite_matrix(n, true);
  const Matrix x = random_matrix(count, n, 1);
  const Kokkos::View<double***, Space> batch("penta::test::batch", count, n, n);
  const Kokkos::View<int*, Space> status("penta::test::status", count);
  const auto host = Kokkos::create_mirror(batch);
  Matrix products = plain_product(x, a, Precision::f64);
  for (int m = 0; m < count; ++m) {
    for (int i = 0; i < n; ++i) {
      products(m, i) *= m;
      for (int j = i; j < n; ++j) host(m, i, j) = m * a(i, j);
    }
  }
  Kokkos::deep_copy(batch, host);
  const auto b = view_of<Kokkos::View<double**, Space>>(products);

  batched::cholesky(exec, penta::transposed(batch), status);
  batched::cholesky_solve(exec, penta::transposed(batch), b);
  const auto statuses = Kokkos::create_mirror(status);
  const auto solutions = Kokkos::create_mirror(b);
  Kokkos::deep_copy(statuses, status);
  Kokkos::deep_copy(solutions, b);
  EXPECT_EQ(statuses(0), 1);
  for (int m = 1; m < count; ++m) {
    EXPECT_EQ(statuses(m), 0);
    for (int i = 0; i < n; ++i) ASSERT_NEAR(solutions(m, i), x(m, i), 1e-13);
  }
  const std::pair fewer{0, count - 1};
  EXPECT_THROW(batched::cholesky(exec, batch, Kokkos::subview(status, fewer)), InputError);
  EXPECT_THROW(batched::cholesky_solve(exec, batch, Kokkos::subview(b, fewer, Kokkos::ALL)),
               InputError);
}

class Views : public testing::TestWithParam<Backend> {};

TEST_P(Views, SubviewsOfEitherLayoutOnTheCallersInstance) {
  with_backend(GetParam(), [](auto exec) {
    for (const bool by_cholesky : {true, false}) {
      expect_round_trip<decltype(exec), Kokkos::LayoutLeft>(by_cholesky);
      expect_round_trip<decltype(exec), Kokkos::LayoutRight>(by_cholesky);
    }
  });
}

TEST_P(Views, TransposesInEveryCall) {
  with_backend(GetParam(), [](auto exec) { expect_general_calls(exec); });
}

TEST_P(Views, BatchesOfRankThree) {
  with_backend(GetParam(), [](auto exec) { expect_batched_calls(exec); });
}

INSTANTIATE_TEST_SUITE_P(On, Views, testing::ValuesIn(built_backends()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace penta::test
