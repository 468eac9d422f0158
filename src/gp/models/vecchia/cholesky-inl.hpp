/// The Cholesky factorisation of a block, and its triangular solves. This is a part of
/// blocks-inl.hpp. The factor has the reciprocals of its diagonal, so the solves need no division.

/// A tile is `block_tile` columns wide. A lone thread holds a square one, and a warp one row each.
inline constexpr int rows_per_thread = Team::size == 1 ? block_tile : 1;
inline constexpr int tile_height = rows_per_thread * Team::size;

/// Finishes the tile of L that starts at (top, left), from the columns to its left.
template <bool HasDiagonal>
PENTA_FORMULA void factor_tile(int order, double least_pivot, Workspace work, int top, int left) {
  // A thread whose row is outside of the panel repeats one that is inside, and stores nothing.
  const int own = top + Team::rank();
  const int first = Team::size == 1              ? (HasDiagonal ? left : top)
                    : own < left || own >= order ? left
                                                 : own;
  Real tile[rows_per_thread][block_tile];
  PENTA_UNROLL_TILE
  for (int e = 0; e < rows_per_thread * block_tile; ++e) {
    const int r = e / block_tile;
    const int c = e % block_tile;
    tile[r][c] = HasDiagonal && left + c > first + r ? all(0.0) : work.row(first + r)[left + c];
  }
  PENTA_UNROLL_BY_4
  for (int k = 0; k < left; ++k) {
    Real across[block_tile];
    PENTA_UNROLL_TILE
    for (int c = 0; c < block_tile; ++c) across[c] = work.row(left + c)[k];
    PENTA_UNROLL_TILE
    for (int r = 0; r < rows_per_thread; ++r) {
      const Real entry = work.row(first + r)[k];
      PENTA_UNROLL_TILE
      for (int c = 0; c < block_tile; ++c) tile[r][c] = tile[r][c] - entry * across[c];
    }
  }
  Team::sync();

  PENTA_UNROLL_TILE
  for (int c = 0; c < block_tile; ++c) {
    Real column[block_tile];  // of the diagonal tile
    PENTA_UNROLL_TILE
    for (int d = c; d < block_tile; ++d) {
      column[d] = HasDiagonal ? tile[d % rows_per_thread][c] : work.row(left + d)[left + c];
      if constexpr (HasDiagonal) Team::broadcast(column[d], left - top + d);
    }
    const Real reciprocal =
        HasDiagonal ? inverse_root(where(column[c] > all(least_pivot), column[c], all(-1.0)))
                    : column[c];
    PENTA_UNROLL_TILE
    for (int r = 0; r < rows_per_thread; ++r) {
      tile[r][c] = tile[r][c] * reciprocal;
      if ((Team::size == 1 || own == first) && (!HasDiagonal || left + c <= first + r)) {
        work.row(first + r).set(left + c,
                                HasDiagonal && left + c == first + r ? reciprocal : tile[r][c]);
      }
    }
    PENTA_UNROLL_TILE
    for (int d = c + 1; d < block_tile; ++d) {
      const Real entry = HasDiagonal ? column[d] * reciprocal : column[d];
      PENTA_UNROLL_TILE
      for (int r = 0; r < rows_per_thread; ++r) tile[r][d] = tile[r][d] - tile[r][c] * entry;
    }
  }
  Team::sync();
}

/// Left-looking, in register tiles. `order` is a multiple of `block_tile`.
PENTA_FORMULA void factor_block(int order, double least_pivot, Workspace work) {
  for (int left = 0; left < order; left += block_tile) {
    const int first_top = left / tile_height * tile_height;
    factor_tile<true>(order, least_pivot, work, first_top, left);
    for (int top = first_top + tile_height; top < order; top += tile_height) {
      factor_tile<false>(order, least_pivot, work, top, left);
    }
  }
}

/// The solves leave this last step of each unknown to the end, which saves a barrier for each.
PENTA_FORMULA void divide_by_diagonal(int order, Workspace work, Workspace x) {
  Team::sync();
  for (int i = Team::rank(); i < order; i += Team::size) x.set(i, x[i] * work.row(i)[i]);
  Team::sync();
}

/// x becomes L⁻¹ x.
PENTA_FORMULA void solve_forward(int order, Workspace work, Workspace x) {
  for (int j = 0; j + 1 < order; ++j) {
    Team::sync();
    const Real known = x[j] * work.row(j)[j];
    PENTA_NO_UNROLL
    for (int i = j + 1 + Team::rank(); i < order; i += Team::size) {
      x.set(i, x[i] - work.row(i)[j] * known);
    }
  }
  divide_by_diagonal(order, work, x);
}

/// x becomes L⁻ᵀ x.
PENTA_FORMULA void solve_backward(int order, Workspace work, Workspace x) {
  for (int j = order - 1; j > 0; --j) {
    Team::sync();
    const Workspace row = work.row(j);
    const Real known = x[j] * row[j];
    PENTA_NO_UNROLL
    for (int i = Team::rank(); i < j; i += Team::size) x.set(i, x[i] - row[i] * known);
  }
  divide_by_diagonal(order, work, x);
}
