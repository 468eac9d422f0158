/// Triangular solves on many threads. A task finishes one panel of rows, for one strip of
/// right-hand sides:
///
///   X(panel) = T(panel, panel)⁻¹ (B(panel) - T(panel, solved) X(solved))
///
/// It starts on the rows of X that are ready, so even a single right-hand side keeps many threads
/// reading the triangle at once.

#include <algorithm>

#include "linalg/host/routines.hpp"

namespace penta::linalg::cpu {
namespace {

/// The panels are narrow, since those of a single right-hand side are all on the critical path.
constexpr Index vector_panel = 128;

/// `steps` counts rows in the order of solving, which for an upper triangle is from the bottom.
template <class T>
void solve_panel(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b, IndexRange steps,
                 IndexRange columns, Index panel, DoneCounts& done) {
  const bool vector = b.cols == 1;
  const auto start_of = [&](IndexRange range) {
    return triangle.lower ? range.first : b.rows - range.end();
  };
  const Index first = start_of(steps);
  const MatrixRef<T> block = b.block(first, columns.first, steps.count, columns.count);
  const Operands<T> whole{triangle.matrix.block(first, 0, steps.count, b.rows),
                          b.block(0, columns.first, b.rows, columns.count).as_const()};

  const auto after = [&](IndexRange terms) {
    return next_terms(terms.end(), steps.first, panel,
                      vector ? vector_depth : worker.blocking.depth);
  };
  const auto operands_of = [&](IndexRange terms) {
    return whole.terms(start_of(terms), terms.count);
  };
  for (IndexRange terms = after({}); terms.count > 0; terms = after(terms)) {
    if (!done.wait_for(columns, terms.end())) return;
    const Product<T> product{operands_of(terms), block, Update<T>::subtract(), Part::all,
                             operands_of(after(terms))};
    if (vector) {
      multiply_vector(worker, product);
    } else {
      multiply(worker, product);
    }
  }

  Triangular<T> diagonal = triangle;
  diagonal.matrix = triangle.matrix.block(first, first, steps.count, steps.count);
  if (vector) {
    solve_block_vector(worker, diagonal, block);
  } else {
    solve_block(worker, diagonal, block);
  }
  done.publish(columns, steps.end());
}

/// The same for one right-hand side, and a triangle with contiguous columns. These are read fastest
/// in long runs, so `steps` may span many panels. Each panel's terms are summed apart, which makes
/// the result independent of how many.
template <class T>
void sweep_columns(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b,
                   IndexRange steps, DoneCounts& done) {
  const auto start_of = [&](IndexRange range) {
    return triangle.lower ? range.first : b.rows - range.end();
  };
  for (Index step = 0; step < steps.end(); step += vector_panel) {
    const IndexRange terms{step, std::min(vector_panel, b.rows - step)};
    const Index first = start_of(terms);
    const MatrixRef<T> x = b.block(first, 0, terms.count, 1);
    if (step >= steps.first) {
      Triangular<T> diagonal = triangle;
      diagonal.matrix = triangle.matrix.block(first, first, terms.count, terms.count);
      solve_block_vector(worker, diagonal, x);
      done.publish({0, 1}, terms.end());
    } else if (!done.wait_for({0, 1}, terms.end())) {
      return;
    }
    const Index next = std::max(steps.first, terms.end());
    const IndexRange rest{next, steps.end() - next};
    multiply_vector(worker, {{triangle.matrix.block(start_of(rest), first, rest.count, terms.count),
                              x.as_const()},
                             b.block(start_of(rest), 0, rest.count, 1),
                             Update<T>::subtract()});
  }
}

/// Every strip reads the whole triangle, which favours wide ones. But only a tall system has enough
/// panels to occupy two threads in one strip, and one of two panels has nothing else to share out.
template <class T>
Index strip_width(MatrixRef<T> b, const Blocking& blocking, int threads) {
  constexpr Index widest_vector = 16;
  const Index panels = blocks_to_cover(b.rows, blocking.panel);
  const Index strips = panels > 8 ? (threads + 1) / 2 : threads;
  const Index widest = std::max(grain, blocking.width / grain * grain);
  return std::min(even_block_size(b.cols, widest, grain),
                  round_up(blocks_to_cover(b.cols, strips), panels > 2 ? grain : widest_vector));
}

/// The tasks of a solve, in topological order.
template <class T>
class TriangularSolve {
 public:
  TriangularSolve(Triangular<T> triangle, MatrixRef<T> b, const Blocking& blocking, int threads)
      : triangle_(triangle),
        b_(b),
        by_columns_(b.cols == 1 && triangle.matrix.row_stride == 1),
        panel_(b.cols == 1 ? vector_panel : blocking.panel),
        width_(strip_width(b, blocking, threads)),
        done_(b.cols, width_) {
    if (by_columns_ && threads == 1) panel_ = b.rows;
  }

  [[nodiscard]] Index tasks() const { return strips() * blocks_to_cover(b_.rows, panel_); }

  void run(const Worker<T>& worker, Index task) {
    const Index step = task / strips() * panel_;
    const Index col = task % strips() * width_;
    const IndexRange steps{step, std::min(panel_, b_.rows - step)};
    if (by_columns_) return sweep_columns(worker, triangle_, b_, steps, done_);
    solve_panel(worker, triangle_, b_, steps, {col, std::min(width_, b_.cols - col)}, panel_,
                done_);
  }

 private:
  [[nodiscard]] Index strips() const { return blocks_to_cover(b_.cols, width_); }

  Triangular<T> triangle_;
  MatrixRef<T> b_;
  bool by_columns_;
  Index panel_;
  Index width_;
  DoneCounts done_;
};

}  // namespace

template <class T>
void solve(const TaskPool<T>& pool, Triangular<T> triangle, MatrixRef<T> b) {
  // With few columns, threads mostly wait for each other's panels.
  const TaskPool<T> limited =
      pool.limited_to(matmul_work(b.rows, b.cols, b.rows) / (b.cols > grain ? 1 : 8));
  TriangularSolve<T> system(triangle, b, limited.blocking, limited.threads);
  limited.run("penta::linalg::solve", system.tasks(),
              [&](const Worker<T>& worker, Index task) { system.run(worker, task); });
}

template <class T>
void solve(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b) {
  TriangularSolve<T> system(triangle, b, worker.blocking, 1);
  for (Index task = 0; task < system.tasks(); ++task) system.run(worker, task);
}

template void solve(const Worker<float>&, Triangular<float>, MatrixRef<float>);
template void solve(const Worker<double>&, Triangular<double>, MatrixRef<double>);
template void solve(const TaskPool<float>&, Triangular<float>, MatrixRef<float>);
template void solve(const TaskPool<double>&, Triangular<double>, MatrixRef<double>);

}  // namespace penta::linalg::cpu
