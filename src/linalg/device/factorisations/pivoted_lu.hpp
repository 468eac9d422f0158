#pragma once

/// Recursive LU with partial pivoting. The columns are halved down to one panel, so nearly all the
/// work is in large products and triangular solves.

#include <algorithm>
#include <cstddef>

#include "core/blocks.hpp"
#include "linalg/device/factorisations/lu_panel_kernel.hpp"
#include "linalg/device/factorisations/swap_rows_kernel.hpp"
#include "linalg/device/factorisations/transpose_kernel.hpp"
#include "linalg/device/launch.hpp"
#include "linalg/device/parameters.hpp"
#include "linalg/device/workspace.hpp"
#include "linalg/engine.hpp"

namespace penta::linalg::gpu {

template <class T>
void swap_rows(const Kokkos::Cuda& exec, MatrixRef<T> matrix, MatrixRef<const int> pivots,
               Index first_row, bool one_team) {
  using Kernel = SwapRowsKernel<T>;
  launch("penta::swap_rows", exec, one_team ? 1 : blocks_to_cover(matrix.cols, Kernel::cols),
         Kernel{matrix, pivots, static_cast<int>(first_row)});
}

template <class T>
void factor_panel(const Kokkos::Cuda& exec, MatrixRef<T> panel, MatrixRef<int> pivots,
                  Index first_row, bool one_team, int max_polls) {
  using Kernel = LuPanelKernel<T>;
  // Half-filled teams eliminate sooner, but more teams take longer to agree.
  const int most = one_team ? 1 : std::min(multiprocessors(exec), int{Kernel::most_teams});
  const bool half = panel.rows > Kernel::threads && panel.rows <= most / 2 * (Kernel::threads / 2);
  const int rows_per_team = half ? Kernel::threads / 2 : Kernel::threads;
  const Index teams = std::min<Index>(blocks_to_cover(panel.rows, rows_per_team), most);

  Workspace workspace(exec);
  const std::size_t count = Kernel::message_count(teams);
  const std::size_t bytes =
      count * sizeof(Message) + sizeof(OccupancyDiscovery::State) + panel.rows * sizeof(bool);
  auto* const messages = static_cast<Message*>(workspace.take(bytes));
  auto* const arrivals = reinterpret_cast<OccupancyDiscovery::State*>(messages + count);
  workspace.fill(messages, bytes, 0);
  launch("penta::lu_panel", exec, teams,
         Kernel{panel,
                pivots,
                static_cast<int>(first_row),
                rows_per_team,
                messages,
                reinterpret_cast<bool*>(arrivals + 1),
                {arrivals, max_polls}});
}

/// Factors the columns from `first` to `end`, from which all earlier ones have been eliminated.
template <class T>
void factor_columns(const Kokkos::Cuda& exec, MatrixRef<T> a, MatrixRef<int> pivots, Index first,
                    Index end, const Tuning& tuning, int max_polls) {
  constexpr Index panel = LuPanelKernel<T>::width;
  const Index width = end - first;
  if (width <= panel) {
    const MatrixRef<int> own = pivots.block(first, 0, width, 1);
    factor_panel(exec, a.block(first, first, a.rows - first, width), own, first, tuning.one_team,
                 max_polls);
    return swap_rows(exec, a, own.as_const(), first, tuning.one_team);
  }
  const Index half = round_up(width / 2, width > 2 * panel ? 2 * panel : panel);
  const Index middle = first + half;
  const MatrixRef<T> beside = a.block(first, middle, half, end - middle);
  const MatrixRef<T> below = a.block(middle, first, a.rows - middle, half);

  const Engine<Kokkos::Cuda, T>& steps = device_engine<Kokkos::Cuda, T>();
  factor_columns(exec, a, pivots, first, middle, tuning, max_polls);
  steps.solve(exec, {.matrix = a.block(first, first, half, half).as_const(), .unit_diagonal = true},
              beside, tuning);
  steps.matmul(exec, below.as_const(), beside.as_const(),
               a.block(middle, middle, below.rows, beside.cols), Update<T>::subtract(), Part::all,
               tuning);
  factor_columns(exec, a, pivots, middle, end, tuning, max_polls);
}

template <class T>
void transpose(const Kokkos::Cuda& exec, MatrixRef<T> a, bool one_team) {
  using Kernel = TransposeKernel<T>;
  const Index tiles = blocks_to_cover(a.rows, Kernel::edge);
  launch("penta::transpose", exec, one_team ? 1 : tiles * tiles, Kernel{a});
}

/// `max_polls` is that of each panel's OccupancyDiscovery.
template <class T>
void lu_pivoted(const Kokkos::Cuda& exec, MatrixRef<T> a, MatrixRef<int> pivots,
                const Tuning& tuning, int max_polls = OccupancyDiscovery::default_max_polls) {
  // Exchanging the rows of a column-major matrix would use one element of each sector that it
  // reads.
  const bool transposing =
      a.row_stride < a.col_stride && a.rows >= parameters<T>.factor.least_transposed_lu;
  if (transposing) {
    a = a.transposed();
    transpose(exec, a, tuning.one_team);
  }
  factor_columns(exec, a, pivots, 0, a.cols, tuning, max_polls);
  if (transposing) transpose(exec, a, tuning.one_team);
  exec.fence();
}

}  // namespace penta::linalg::gpu
