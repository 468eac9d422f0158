/// The public header, as a Kokkos program would use it.

#include <gtest/gtest.h>

#include <utility>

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

class Views : public testing::TestWithParam<Backend> {};

TEST_P(Views, SubviewsOfEitherLayoutOnTheCallersInstance) {
  with_backend(GetParam(), [](auto exec) {
    for (const bool by_cholesky : {true, false}) {
      expect_round_trip<decltype(exec), Kokkos::LayoutLeft>(by_cholesky);
      expect_round_trip<decltype(exec), Kokkos::LayoutRight>(by_cholesky);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(On, Views, testing::ValuesIn(built_backends()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace penta::test
