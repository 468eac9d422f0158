/// LU with partial pivoting on many threads, right-looking. A task applies one factored panel to
/// some of the columns on its right:
///
///   exchange their rows as the panel did
///   U(panel, columns)  = L(panel, panel)⁻¹ A(panel, columns)
///   A(below, columns) -= L(below, panel) U(panel, columns)
///
/// The first task of a step takes the columns of the next panel, and then factors it while other
/// threads update the rest. The exchanges in the columns on the left are made last, all at once.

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
  enum Kind { update, update_and_factor, exchange_left };

  Kind kind;
  IndexRange panel;  ///< the steps of elimination that are applied
  IndexRange columns;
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
    tasks.push_back({LuTask::update_and_factor, panel, next});
    const Index width = std::max(2 * grain, round_up((n - next.end()) / threads, grain));
    for (Index j = next.end(); j < n && panel.count > 0; j += width) {
      tasks.push_back({LuTask::update, panel, {j, std::min(width, n - j)}});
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
        done_(a.cols) {}

  void run(const Worker<T>& worker, const LuTask& task) {
    const auto [kind, panel, columns] = task;
    const MatrixRef<T> strip = a_.block(0, columns.first, a_.rows, columns.count);
    if (kind == LuTask::exchange_left) {
      if (done_.wait_for({a_.cols - 1, 1}, a_.rows))
        exchange_rows(strip, pivots_.as_const(), panel);
      return;
    }
    if (panel.count > 0) {
      if (!done_.wait_for(columns, panel.first) || !done_.wait_for(panel, panel.end())) return;
      update(worker, panel, strip);
    }
    if (kind == LuTask::update_and_factor) factor(worker, columns);
    done_.publish(columns, kind == LuTask::update ? panel.end() : columns.end());
  }

 private:
  void update(const Worker<T>& worker, IndexRange panel, MatrixRef<T> strip) const {
    const Index below = a_.rows - panel.end();
    const MatrixRef<const T> l = a_.block(0, panel.first, a_.rows, panel.count).as_const();
    const MatrixRef<T> u = strip.block(panel.first, 0, panel.count, strip.cols);
    exchange_rows(strip, pivots_.as_const(), panel);
    solve_block(
        worker,
        {.matrix = l.block(panel.first, 0, panel.count, panel.count), .unit_diagonal = true}, u);
    multiply(worker, {{l.block(panel.end(), 0, below, panel.count), u.as_const()},
                      strip.block(panel.end(), 0, below, strip.cols),
                      Update<T>::subtract()});
  }

  /// Each panel needs the one before, so one buffer serves them all.
  void factor(const Worker<T>& worker, IndexRange columns) {
    const Index rows = a_.rows - columns.first;
    const MatrixRef<T> panel = a_.block(columns.first, columns.first, rows, columns.count);
    const MatrixRef<T> copy{buffer_.data(), rows, columns.count, 1, stride_};
    const auto copy_rows = [&](MatrixRef<T> from, MatrixRef<T> to) {
      for (Index i = 0; i < rows; i += grain) {
        const Index count = std::min(grain, rows - i);
        worker.kernels.copy(from.block(i, 0, count, from.cols).as_const(),
                            to.block(i, 0, count, to.cols));
      }
    };
    std::array<int, max_panel> pivots;
    copy_rows(panel, copy);
    factor_panel(worker, copy, pivots.data());
    copy_rows(copy, panel);
    for (Index j = 0; j < columns.count; ++j) {
      pivots_(columns.first + j, 0) = static_cast<int>(columns.first) + pivots[j];
    }
  }

  MatrixRef<T> a_;
  MatrixRef<int> pivots_;
  Index stride_;
  HostArray<T> buffer_;
  DoneCounts done_;  ///< steps of elimination done, by column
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
