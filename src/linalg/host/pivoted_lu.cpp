/// LU with partial pivoting on many threads, right-looking. A task applies one factored panel to
/// some of the columns on its right:
///
///   exchange their rows as the panel did
///   U(panel, columns)  = L(panel, panel)⁻¹ A(panel, columns)
///   A(below, columns) -= L(below, panel) U(panel, columns)
///
/// A step starts with the columns of the next panel, which several threads share by rows. One then
/// factors that panel while the others update the rest. The exchanges in the columns on the left
/// are made last, all at once.

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/host_array.hpp"
#include "linalg/host/routines.hpp"

namespace penta::linalg::cpu {
namespace {

/// Exchanges rows i and pivots(i), for each i of `steps` in turn.
template <class T>
void exchange_rows(MatrixRef<T> a, MatrixRef<const int> pivots, IndexRange steps) {
  if (a.col_stride == 1 && a.cols > 1) {
    for (Index i = steps.first; i < steps.end(); ++i) {
      if (pivots(i, 0) != i) std::swap_ranges(&a(i, 0), &a(i, 0) + a.cols, &a(pivots(i, 0), 0));
    }
    return;
  }
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = steps.first; i < steps.end(); ++i) std::swap(a(i, j), a(pivots(i, 0), j));
  }
}

struct LuTask {
  enum Kind {
    update,         ///< all three steps
    solve_next,     ///< the first two, for the next panel
    multiply_next,  ///< the third, for some rows of it
    factor_next,
    exchange_left
  };

  Kind kind;
  IndexRange panel;  ///< the steps of elimination that are applied
  IndexRange columns;
  IndexRange rows = {};
};

/// One thread factors a panel, so it narrows with the work that the others have meanwhile. Widths
/// set the rounding, so they do not follow the number of threads.
IndexRange panel_after(IndexRange panel, Index n, Index widest) {
  const Index remaining = n - panel.end();
  return {panel.end(), std::min({round_up(remaining / 28 + 1, grain), widest, remaining})};
}

std::vector<LuTask> plan_lu(Index n, Index widest, int threads) {
  std::vector<LuTask> tasks;
  for (IndexRange panel; panel.end() < n;) {
    const IndexRange next = panel_after(panel, n, widest);
    tasks.push_back({LuTask::solve_next, panel, next});
    const Index height =
        std::max(8 * grain, round_up((n - next.first) / ((threads + 1) / 2), grain));
    for (Index i = next.first; i < n; i += height) {
      tasks.push_back({LuTask::multiply_next, panel, next, {i, std::min(height, n - i)}});
    }
    tasks.push_back({LuTask::factor_next, panel, next, {next.first, n - next.first}});

    // The next step waits for the first of these tasks, so that one is kept short.
    const Index width = std::max(2 * grain, (n - next.end()) / threads / grain * grain);
    for (IndexRange columns = next; columns.end() < n && panel.count > 0;) {
      const bool urgent = threads > 1 && columns.first == next.first;
      columns = urgent ? panel_after(next, n, widest)
                       : IndexRange{columns.end(), std::min(width, n - columns.end())};
      tasks.push_back({LuTask::update, panel, columns});
    }
    panel = next;
  }
  for (IndexRange panel = panel_after({}, n, widest); panel.end() < n;
       panel = panel_after(panel, n, widest)) {
    tasks.push_back({LuTask::exchange_left, {panel.end(), n - panel.end()}, panel});
  }
  return tasks;
}

template <class T>
class PivotedLu {
 public:
  PivotedLu(MatrixRef<T> a, MatrixRef<int> pivots, Index widest)
      : a_(a),
        pivots_(pivots),
        // An odd number of cache lines spreads the columns over the sets of each cache.
        stride_((blocks_to_cover(a.rows, Worker<T>::line) | 1) * Worker<T>::line),
        buffer_(stride_ * panel_after({}, a.rows, widest).count),
        done_(a.cols),
        solved_(a.cols),
        multiplied_(a.rows) {}

  void run(const Worker<T>& worker, const LuTask& task) {
    const auto [kind, panel, columns, rows] = task;
    switch (kind) {
      case LuTask::update:
        if (!exchange_and_solve(worker, panel, columns)) return;
        subtract(worker, panel, {panel.end(), a_.rows - panel.end()}, columns);
        return done_.publish(columns, panel.end());
      case LuTask::solve_next:
        if (panel.count > 0 && !exchange_and_solve(worker, panel, columns)) return;
        return solved_.publish(columns, columns.end());
      case LuTask::multiply_next:
        if (!solved_.wait_for(columns, columns.end())) return;
        if (panel.count > 0) subtract(worker, panel, rows, columns);
        copy(worker, block(rows, columns), buffered(rows, columns));
        return multiplied_.publish(rows, columns.end());
      case LuTask::factor_next:
        if (!multiplied_.wait_for(rows, columns.end())) return;
        factor(worker, rows, columns);
        return done_.publish(columns, columns.end());
      case LuTask::exchange_left:
        if (!done_.wait_for({a_.cols - 1, 1}, a_.rows)) return;
        return exchange_rows(block({0, a_.rows}, columns), pivots_.as_const(), panel);
    }
  }

 private:
  [[nodiscard]] MatrixRef<T> block(IndexRange rows, IndexRange columns) const {
    return a_.block(rows.first, columns.first, rows.count, columns.count);
  }

  /// Where these rows of a panel are factored. Each panel needs the one before, so one buffer
  /// serves them all.
  MatrixRef<T> buffered(IndexRange rows, IndexRange columns) {
    return {buffer_.data() + (rows.first - columns.first), rows.count, columns.count, 1, stride_};
  }

  static void copy(const Worker<T>& worker, MatrixRef<T> from, MatrixRef<T> to) {
    for (Index i = 0; i < from.rows; i += grain) {
      const Index count = std::min(grain, from.rows - i);
      worker.kernels.copy(from.block(i, 0, count, from.cols).as_const(),
                          to.block(i, 0, count, to.cols));
    }
  }

  [[nodiscard]] bool exchange_and_solve(const Worker<T>& worker, IndexRange panel,
                                        IndexRange columns) const {
    if (!done_.wait_for(columns, panel.first) || !done_.wait_for(panel, panel.end())) return false;
    exchange_rows(block({0, a_.rows}, columns), pivots_.as_const(), panel);
    solve_block(worker, {.matrix = block(panel, panel).as_const(), .unit_diagonal = true},
                block(panel, columns));
    return true;
  }

  void subtract(const Worker<T>& worker, IndexRange panel, IndexRange rows,
                IndexRange columns) const {
    multiply(worker, {{block(rows, panel).as_const(), block(panel, columns).as_const()},
                      block(rows, columns),
                      Update<T>::subtract()});
  }

  void factor(const Worker<T>& worker, IndexRange rows, IndexRange columns) {
    std::array<int, max_panel> pivots;
    factor_panel(worker, buffered(rows, columns), pivots.data());
    copy(worker, buffered(rows, columns), block(rows, columns));
    for (Index j = 0; j < columns.count; ++j) {
      pivots_(columns.first + j, 0) = static_cast<int>(columns.first) + pivots[j];
    }
  }

  MatrixRef<T> a_;
  MatrixRef<int> pivots_;
  Index stride_;
  HostArray<T> buffer_;
  DoneCounts done_;        ///< steps of elimination done, by column
  DoneCounts solved_;      ///< by column: the end of the panel whose rows of U are ready
  DoneCounts multiplied_;  ///< by row: the end of the panel that is ready in the buffer
};

}  // namespace

template <class T>
void lu_pivoted(const TaskPool<T>& pool, MatrixRef<T> a, MatrixRef<int> pivots) {
  const TaskPool<T> limited = pool.limited_to(factor_work(a.rows));
  const std::vector<LuTask> tasks = plan_lu(a.rows, limited.blocking.panel, limited.threads);
  PivotedLu<T> lu(a, pivots, limited.blocking.panel);
  limited.run("penta::linalg::lu_pivoted", std::ssize(tasks),
              [&](const Worker<T>& worker, Index index) { lu.run(worker, tasks[index]); });
}

template <class T>
void swap_rows(const TaskPool<T>& pool, MatrixRef<T> b, MatrixRef<const int> pivots) {
  const TaskPool<T> limited = pool.limited_to(matmul_work(b.rows, b.cols, 0));
  const Index width = round_up(blocks_to_cover(b.cols, limited.threads), Worker<T>::line);
  limited.run("penta::linalg::swap_rows", blocks_to_cover(b.cols, width),
              [&](const Worker<T>& /*worker*/, Index index) {
                const Index first = index * width;
                exchange_rows(b.block(0, first, b.rows, std::min(width, b.cols - first)), pivots,
                              {0, b.rows});
              });
}

template void lu_pivoted(const TaskPool<float>&, MatrixRef<float>, MatrixRef<int>);
template void lu_pivoted(const TaskPool<double>&, MatrixRef<double>, MatrixRef<int>);
template void swap_rows(const TaskPool<float>&, MatrixRef<float>, MatrixRef<const int>);
template void swap_rows(const TaskPool<double>&, MatrixRef<double>, MatrixRef<const int>);

}  // namespace penta::linalg::cpu
