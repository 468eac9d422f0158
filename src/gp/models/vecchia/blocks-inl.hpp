/// The work on one block, written once for two kinds of parallelism. On a CPU each lane of a SIMD
/// vector has a block of its own, and the lanes' workspaces are interleaved, which makes each
/// access one vector load. On a GPU the threads of a warp share one block, and take its rows in
/// turn.
///
/// This is included like covariance/formulas-inl.hpp, and after it. It also needs `lanes`, a `Team`
/// with the members of OneThread, load(), store() and inverse_root().

using Real = Number<double>;

/// The numbers of `lanes` blocks, from some position of their workspace on.
struct Workspace {
  double* data;

  PENTA_FORMULA Real operator[](int i) const { return load(data + i * lanes); }
  PENTA_FORMULA void set(int i, Real value) const { store(value, data + i * lanes); }
  [[nodiscard]] PENTA_FORMULA double& of_lane(int i, int lane) const {
    return data[i * lanes + lane];
  }
  [[nodiscard]] PENTA_FORMULA Workspace from(int i) const { return {data + i * lanes}; }
  [[nodiscard]] PENTA_FORMULA Workspace row(int i) const { return from(BlockTask::row_start(i)); }
};

/// One column of the block's points: a coordinate, their own variances, or a side.
PENTA_FORMULA Workspace column_in(const BlockTask& task, Workspace work, int column) {
  return work.from(task.points_start() + column * task.blocks.size());
}

PENTA_FORMULA Workspace side_in(const BlockTask& task, Workspace work, int side) {
  return column_in(task, work, task.blocks.dimensions + 1 + side);
}

struct BlockOffsets {
  const BlockTask& task;
  Workspace work;
  int i;
  int j;

  PENTA_FORMULA Real operator()(Index axis) const {
    const Workspace coordinate = column_in(task, work, static_cast<int>(axis));
    return coordinate[i] - coordinate[j];
  }
};

/// Each pair of points belongs to one of the two. A point takes the half of the block that comes
/// cyclically before it, so that all threads have as many pairs.
PENTA_FORMULA int pairs_of(int i, int size) { return (size - (2 * i < size ? 1 : 0)) / 2; }
PENTA_FORMULA int partner_of(int i, int pair, int size) {
  return i - 1 - pair + (pair < i ? 0 : size);
}

/// Lanes past the last block repeat it.
PENTA_FORMULA void gather(const BlockTask& task, Index first, Workspace work) {
  const Blocks& blocks = task.blocks;
  for (int lane = 0; lane < lanes; ++lane) {
    const Index block = first + lane < blocks.count() ? first + lane : blocks.count() - 1;
    for (int i = Team::rank(); i < blocks.size(); i += Team::size) {
      const double* const point =
          &(i + 1 < blocks.size() ? blocks.points : blocks.targets)(blocks.members(block, i), 0);
      for (int column = 0; column < blocks.columns(); ++column) {
        column_in(task, work, column).of_lane(i, lane) = point[column];
      }
    }
  }
  Team::sync();
}

/// The lower triangle, and weightless rows that fill its last tile.
PENTA_FORMULA void form(const BlockTask& task, Workspace work) {
  const int size = task.blocks.size();
  for (int i = Team::rank(); i < size; i += Team::size) {
    for (int pair = 0; pair < pairs_of(i, size); ++pair) {
      const int j = partner_of(i, pair, size);
      work.row(j < i ? i : j)
          .set(j < i ? j : i, evaluate(task.expression, BlockOffsets{task, work, i, j}).value);
    }
    work.row(i).set(i, all(task.diagonal) + column_in(task, work, task.blocks.dimensions)[i]);
  }
  for (int i = size; i < task.padded_size(); ++i) {
    for (int j = Team::rank(); j <= i; j += Team::size) {
      work.row(i).set(j, all(j < i ? 0.0 : weightless_variance));
    }
  }
  Team::sync();
}

#include "gp/models/vecchia/cholesky-inl.hpp"

/// Leaves u and the innovations in the workspace.
PENTA_FORMULA void innovate(const BlockTask& task, Workspace work) {
  const int size = task.blocks.size();
  const Workspace u = work.from(task.u_start());
  for (int i = Team::rank(); i < size; i += Team::size) u.set(i, all(i + 1 < size ? 0.0 : 1.0));
  solve_backward(size, work, u);
  for (int side = 0; side < task.blocks.sides(); ++side) {
    Real sum = all(0.0);
    for (int i = Team::rank(); i < size; i += Team::size) {
      sum = sum + u[i] * side_in(task, work, side)[i];
    }
    Team::add_up(sum);
    if (Team::rank() == 0) work.set(task.innovations_start() + side, sum);
  }
  Team::sync();
}

/// Adds the first `count` lanes of all threads to a worker's sum.
PENTA_FORMULA void add_to(const BlockTask& task, Workspace work, Real value, int count,
                          double& sum) {
  Team::add_up(value);
  if (Team::rank() != 0) return;
  work.set(task.spare(), value);
  for (int lane = 0; lane < count; ++lane) sum += work.of_lane(task.spare(), lane);
}

/// The derivative of a block's term is uᵀ ∂K v, where v = K⁻¹ Y M ρ - (1 + ρᵀ M ρ) u / 2 and Y has
/// the sides as its columns. Leaves v in the workspace.
PENTA_FORMULA void weigh_for_gradient(const BlockTask& task, Workspace work) {
  const int size = task.blocks.size();
  const int sides = task.blocks.sides();
  const Workspace v = work.from(task.v_start());
  const Workspace innovations = work.from(task.innovations_start());
  Real quadratic = all(1.0);
  for (int side = 0; side < sides; ++side) {
    Real mixed = all(0.0);
    for (int other = 0; other < sides; ++other) {
      mixed = mixed + all(task.mixing[side * sides + other]) * innovations[other];
    }
    quadratic = quadratic + mixed * innovations[side];
    for (int i = Team::rank(); i < size; i += Team::size) {
      v.set(i, (side == 0 ? all(0.0) : v[i]) + mixed * side_in(task, work, side)[i]);
    }
  }
  solve_forward(size, work, v);
  // u is L⁻ᵀ times a unit vector.
  if (Team::rank() == 0) v.set(size - 1, v[size - 1] - all(0.5) * quadratic);
  solve_backward(size, work, v);
}

/// The GradientSums of one factor of `term`. The place of the factor L is free by now, and holds a
/// number for each pair, which the passes for the coordinates share.
PENTA_FORMULA void sum_derivatives(const BlockTask& task, Workspace work,
                                   const Expression<double>& term, int factor, int count,
                                   MatrixRef<double> sums) {
  const int size = task.blocks.size();
  const Workspace u = work.from(task.u_start());
  const Workspace v = work.from(task.v_start());
  Real by_signal = all(0.0);
  Real by_alpha = all(0.0);
  for (int i = Team::rank(); i < size; i += Team::size) {
    const Real u_i = u[i];
    const Real v_i = v[i];
    for (int pair = 0; pair < pairs_of(i, size); ++pair) {
      const int j = partner_of(i, pair, size);
      const auto entry = evaluate(term, BlockOffsets{task, work, i, j}, factor);
      const auto by = log_derivatives(term.factors[factor], entry.squared_distance);
      const Real weight = (u_i * v[j] + v_i * u[j]) * entry.value;
      by_signal = by_signal + weight;
      by_alpha = by_alpha + weight * by.alpha;
      work.set(pair * size + i, weight * by.scale);
    }
  }
  add_to(task, work, by_signal, count, sums(0, signal_sum));
  add_to(task, work, by_alpha, count, sums(0, alpha_sum));
  const int axes =
      (term.factors[factor].kind == KernelKind::periodic ? 2 : 1) * task.blocks.dimensions;
  for (int axis = 0; axis < axes; ++axis) {
    Real sum = all(0.0);
    for (int i = Team::rank(); i < size; i += Team::size) {
      for (int pair = 0; pair < pairs_of(i, size); ++pair) {
        const BlockOffsets offsets{task, work, i, partner_of(i, pair, size)};
        sum = sum + work[pair * size + i] * axis_term(term, factor, axis, offsets);
      }
    }
    add_to(task, work, sum, count, sums(0, first_axis_sum + axis));
  }
}

PENTA_FORMULA void add_gradient(const BlockTask& task, Workspace work, int count, Index worker) {
  weigh_for_gradient(task, work);
  Real trace = all(0.0);
  for (int i = Team::rank(); i < task.blocks.size(); i += Team::size) {
    trace = trace + work[task.u_start() + i] * work[task.v_start() + i];
  }
  add_to(task, work, trace + trace, count, task.out(worker, 0));
  const int sums = first_axis_sum + 2 * task.blocks.dimensions;
  for (int f = 0, start = 0; f < task.expression.factor_count(); ++f) {
    int end = f + 1;
    while (!task.expression.factors[end - 1].ends_term) ++end;
    sum_derivatives(task, work, task.expression.terms(start, end - start), f - start, count,
                    task.out.block(worker, 1 + f * sums, 1, sums));
    if (end == f + 1) start = end;
  }
}

/// Writes the row of one lane's block, or adds the block to the worker's sums.
PENTA_FORMULA void write_conditional(const BlockTask& task, Workspace work, int lane, Index block,
                                     Index worker) {
  const Workspace u = work.from(task.u_start());
  const Workspace innovations = work.from(task.innovations_start());
  const int sides = task.blocks.sides();
  const double last = u.of_lane(task.blocks.size() - 1, lane);
  if (task.job == BlockJob::condition) {
    if (Team::rank() == 0) task.out(block, 0) = 1 / (last * last);
    for (int e = Team::rank(); 1 + e < task.out.cols; e += Team::size) {
      task.out(block, 1 + e) =
          e < sides ? innovations.of_lane(e, lane) : u.of_lane(e - sides, lane);
    }
    return;
  }
  if (Team::rank() == 0) task.out(worker, 0) -= 2 * std::log(last);
  for (int a = 0; a < sides; ++a) {
    for (int b = Team::rank(); b < sides; b += Team::size) {
      task.out(worker, 1 + a * sides + b) +=
          innovations.of_lane(a, lane) * innovations.of_lane(b, lane);
    }
  }
}

/// Does the task for the blocks from `first` on, one for each lane.
template <bool Gradient>
PENTA_FORMULA void solve_blocks(const BlockTask& task, Index first, Index worker, Workspace work) {
  const Index left = task.blocks.count() - first;
  const int count = left < lanes ? static_cast<int>(left) : lanes;
  gather(task, first, work);
  form(task, work);
  factor_block(task.padded_size(), task.least_pivot, work);
  innovate(task, work);
  if constexpr (Gradient) {
    add_gradient(task, work, count, worker);
  } else {
    for (int lane = 0; lane < count; ++lane)
      write_conditional(task, work, lane, first + lane, worker);
  }
  Team::sync();
}

/// One worker's share: the workers take runs of blocks in turn.
template <bool Gradient>
PENTA_FORMULA void solve_share(const BlockTask& task, Index worker, Index workers, Index run,
                               Workspace work) {
  if (task.job != BlockJob::condition) {
    for (Index s = Team::rank(); s < task.out.cols; s += Team::size) task.out(worker, s) = 0;
  }
  for (Index first = worker * run; first < task.blocks.count(); first += workers * run) {
    for (Index block = first; block < first + run && block < task.blocks.count(); block += lanes) {
      solve_blocks<Gradient>(task, block, worker, work);
    }
  }
}
