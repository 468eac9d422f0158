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

/// Narrow, since the panels of a single right-hand side form one chain.
constexpr Index vector_panel = 128;

/// `steps` counts rows in the order of solving, which for an upper triangle is from the bottom.
template <class T>
void solve_panel(const Worker<T>& worker, Triangular<T> triangle, MatrixRef<T> b, Span steps,
                 Span sides, Index panel, Progress& progress) {
  const bool vector = b.cols == 1;
  const auto start_of = [&](Span span) {
    return triangle.lower ? span.first : b.rows - span.end();
  };
  const Index first = start_of(steps);
  const MatrixRef<T> block = b.block(first, sides.first, steps.count, sides.count);
  const Operands<T> whole{triangle.matrix.block(first, 0, steps.count, b.rows),
                          b.block(0, sides.first, b.rows, sides.count).as_const()};

  const auto after = [&](Span terms) {
    return next_terms(terms.end(), steps.first, panel,
                      vector ? vector_depth : worker.blocking.depth);
  };
  const auto operands_of = [&](Span terms) { return whole.terms(start_of(terms), terms.count); };
  for (Span terms = after({}); terms.count > 0; terms = after(terms)) {
    if (!progress.await(sides, terms.end())) return;
    const Product<T> product{operands_of(terms), block, Update::subtract, Part::all,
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
  progress.publish(sides, steps.end());
}

}  // namespace

template <class T>
void solve(const Crew<T>& crew, Triangular<T> triangle, MatrixRef<T> b) {
  const Crew<T> sized = crew.sized_for(matmul_work(b.rows, b.cols, b.rows) / 8);
  const Index panel = b.cols == 1 ? vector_panel : sized.blocking.panel;
  const Index widest = std::max(grain, sized.blocking.width / grain * grain);
  const Index width = std::min(even_share(b.cols, widest, grain),
                               round_up(blocks_to_cover(b.cols, (sized.threads + 1) / 2), grain));
  const Index strips = blocks_to_cover(b.cols, width);

  Progress progress(b.cols);
  sized.run("penta::linalg::solve", strips * blocks_to_cover(b.rows, panel),
            [&](const Worker<T>& worker, Index ticket) {
              const Index step = ticket / strips * panel;
              const Index side = ticket % strips * width;
              solve_panel(worker, triangle, b, {step, std::min(panel, b.rows - step)},
                          {side, std::min(width, b.cols - side)}, panel, progress);
            });
}

template void solve(const Crew<float>&, Triangular<float>, MatrixRef<float>);
template void solve(const Crew<double>&, Triangular<double>, MatrixRef<double>);

}  // namespace penta::linalg::cpu
