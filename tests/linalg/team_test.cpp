/// The calls of <penta/team.hpp>, inside a kernel such as a user would write.

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include <penta/linalg.hpp>
#include <penta/team.hpp>

#include "core/kokkos.hpp"
#include "tests/linalg/lapack_kinds.hpp"

namespace penta::test {
namespace {

/// Even teams work in scratch, with a vector. Odd ones work in global memory, with a matrix of one
/// column, on the upper triangle.
template <class Exec, class T>
struct SolveInTeams {
  Array<T***, Exec> a;
  Array<T***, Exec> b;
  Array<int**, Exec> status;  ///< of a problem, as each thread saw it

  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Exec>::member_type& member) const {
    const int m = member.league_rank();
    const int n = a.extent_int(1);
    const auto own = Kokkos::subview(a, m, Kokkos::ALL, Kokkos::ALL);
    const auto column = Kokkos::subview(b, m, Kokkos::ALL, Kokkos::ALL);
    int result = 0;
    if (m % 2 == 0) {
      const Scratch<T**, Exec> copy(member.team_scratch(0), n, n);
      Kokkos::parallel_for(Kokkos::TeamVectorRange(member, n * n),
                           [&](int e) { copy(e / n, e % n) = own(e / n, e % n); });
      result = team::cholesky(member, copy);
      if (result == 0)
        result = team::cholesky_solve(member, copy, Kokkos::subview(b, m, Kokkos::ALL, 0));
    } else {
      result = team::cholesky(member, penta::transposed(own));
      if (result == 0) result = team::cholesky_solve(member, penta::transposed(own), column);
    }
    if (n > 1 && team::cholesky(member, column) != team::bad_shape) result = -100;
    Kokkos::single(Kokkos::PerThread(member), [&] { status(m, member.team_rank()) = result; });
  }
};

template <class T, class Exec>
void expect_solved_in_teams(const Exec& exec, Precision precision, int n, int threads, int lanes) {
  auto kinds = definite_kinds(n, precision);
  const int good = static_cast<int>(kinds.size());
  for (int copies = 0; copies < 2; ++copies) {
    kinds.push_back(kinds[1]);
    kinds.back().matrix(n / 2, n / 2) = -1;
  }
  const int count = static_cast<int>(kinds.size());
  const SolveInTeams<Exec, T> kernel{allocate<T***, Exec>("penta::test::a", count, n, n),
                                     allocate<T***, Exec>("penta::test::b", count, n, 1),
                                     allocate<int**, Exec>("penta::test::status", count, threads)};
  const auto a = Kokkos::create_mirror(kernel.a);
  const auto b = Kokkos::create_mirror(kernel.b);
  const auto status = Kokkos::create_mirror(kernel.status);
  for (int m = 0; m < count; ++m) {
    const Matrix side = right_hand_sides(kinds[m].matrix, 1, precision);
    for (int i = 0; i < n; ++i) {
      b(m, i, 0) = side(i, 0);
      for (int j = 0; j < n; ++j)
        a(m, i, j) = (m % 2 == 0 ? j <= i : j >= i) ? kinds[m].matrix(i, j) : 777;
    }
  }
  Kokkos::deep_copy(kernel.a, a);
  Kokkos::deep_copy(kernel.b, b);
  Kokkos::TeamPolicy<Exec> policy(exec, count, threads, lanes);
  policy.set_scratch_size(0, Kokkos::PerTeam(Scratch<T**, Exec>::shmem_size(n, n)));
  Kokkos::parallel_for("penta::test::solve_in_teams", policy, kernel);
  Kokkos::deep_copy(b, kernel.b);
  Kokkos::deep_copy(status, kernel.status);

  for (int m = 0; m < count; ++m) {
    SCOPED_TRACE(testing::Message()
                 << kinds[m].kind << ", n = " << n << ", " << threads << " x " << lanes);
    for (int t = 0; t < threads; ++t) ASSERT_EQ(status(m, t), m < good ? 0 : n / 2 + 1);
    if (m >= good) continue;
    Matrix x(n, 1);
    for (int i = 0; i < n; ++i) x(i, 0) = b(m, i, 0);
    EXPECT_LT(
        solve_ratio(kinds[m].matrix, x, right_hand_sides(kinds[m].matrix, 1, precision), precision),
        lapack_threshold);
  }
}

class TeamCalls : public testing::TestWithParam<Backend> {};

TEST_P(TeamCalls, PassLapacksTestsInScratchAndGlobalMemory) {
  with_backend(GetParam(), [](auto exec) {
    const bool host = is_host<decltype(exec)>;
    const int threads = host ? std::min(exec.concurrency(), 2) : 48;
    for (const int n : {1, 2, 4, 7, 50}) {
      expect_solved_in_teams<double>(exec, Precision::f64, n, threads, 1);
      expect_solved_in_teams<float>(exec, Precision::f32, n, host ? 1 : 3, host ? 1 : 16);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(On, TeamCalls, testing::ValuesIn(built_backends()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace penta::test
