/// Cholesky of many matrices, and its solve. Small ones are interleaved, a matrix to each lane of a
/// vector. Larger ones get a thread each, or all threads in turn if there are fewer matrices than
/// threads.

#include <algorithm>
#include <optional>

#include "linalg/host/routines.hpp"

namespace penta::linalg::cpu {
namespace {

/// Below this, one matrix cannot keep many threads busy.
constexpr Index least_shared_rows = 512;

/// More right-hand sides than this fill the lanes by themselves.
constexpr Index most_interleaved_columns = 4;

int status_of(const std::optional<BadPivot>& bad) {
  return bad ? static_cast<int>(bad->row) + 1 : 0;
}

/// Calls body(worker, group) for `count` matrices, in groups of at most `size`.
template <class T, class Body>
void for_each_group(const TaskPool<T>& pool, const char* label, Index count, Index size,
                    double work_of_each, const Body& body) {
  const TaskPool<T> limited = pool.limited_to(static_cast<double>(count) * work_of_each);
  constexpr Index tasks_per_thread = 16;
  const Index share = round_up(blocks_to_cover(count, tasks_per_thread * limited.threads), size);
  limited.run(label, blocks_to_cover(count, share), [&](const Worker<T>& worker, Index index) {
    const Index end = std::min((index + 1) * share, count);
    for (Index i = index * share; i < end; i += size) {
      body(worker, IndexRange{i, std::min(size, end - i)});
    }
  });
}

template <class T>
BatchRef<T> part_of(BatchRef<T> batch, IndexRange group) {
  return {batch[group.first], group.count, batch.stride};
}

/// `threads` is a TaskPool or a Worker.
template <class Threads, class T>
void cholesky_solve(const Threads& threads, MatrixRef<const T> factor, MatrixRef<T> b) {
  solve(threads, Triangular<T>{.matrix = factor}, b);
  solve(threads, Triangular<T>{.matrix = factor.transposed(), .lower = false}, b);
}

}  // namespace

template <class T>
void batched_cholesky(const TaskPool<T>& pool, BatchRef<T> a, MatrixRef<int> status) {
  const Index n = a.first.rows;
  if (a.count < pool.threads && n >= least_shared_rows) {
    for (Index i = 0; i < a.count; ++i) {
      status(i, 0) = status_of(factor(pool, Factorisation::cholesky, a[i]));
    }
    return;
  }

  const bool interleave = n <= max_group_rows && pool.kernels.factor_group != nullptr;
  for_each_group(pool, "penta::linalg::batched_cholesky", a.count,
                 interleave ? pool.kernels.lanes : 1, 4 * factor_work(n),
                 [&](const Worker<T>& worker, IndexRange group) {
                   if (interleave) {
                     worker.kernels.factor_group(part_of(a, group), worker.block,
                                                 status.block(group.first, 0, group.count, 1));
                   } else {
                     status(group.first, 0) = status_of(cholesky(worker, a[group.first]));
                   }
                 });
}

template <class T>
void batched_cholesky_solve(const TaskPool<T>& pool, BatchRef<const T> factors, BatchRef<T> b) {
  const Index n = b.first.rows;
  if (b.count < pool.threads && std::max(n, b.first.cols) >= least_shared_rows) {
    for (Index i = 0; i < b.count; ++i) cholesky_solve(pool, factors[i], b[i]);
    return;
  }

  const bool interleave = n <= max_group_rows && b.first.cols <= most_interleaved_columns &&
                          pool.kernels.solve_group != nullptr;
  for_each_group(
      pool, "penta::linalg::batched_solve", b.count, interleave ? pool.kernels.lanes : 1,
      matmul_work(n, b.first.cols, n) / 4, [&](const Worker<T>& worker, IndexRange group) {
        if (interleave) {
          worker.kernels.solve_group(part_of(factors, group), part_of(b, group), worker.block);
        } else {
          cholesky_solve(worker, factors[group.first], b[group.first]);
        }
      });
}

template void batched_cholesky(const TaskPool<float>&, BatchRef<float>, MatrixRef<int>);
template void batched_cholesky(const TaskPool<double>&, BatchRef<double>, MatrixRef<int>);
template void batched_cholesky_solve(const TaskPool<float>&, BatchRef<const float>,
                                     BatchRef<float>);
template void batched_cholesky_solve(const TaskPool<double>&, BatchRef<const double>,
                                     BatchRef<double>);

}  // namespace penta::linalg::cpu
