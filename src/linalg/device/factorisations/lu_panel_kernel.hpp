#pragma once

/// LU with partial pivoting of one tall panel, in a single launch.
///
/// Every column needs the largest element of all rows, so the latency of that all-reduce sets
/// the speed. A thread keeps one row in registers. Each team sends its best candidate, and that
/// row, to all others; each then picks the same winner, and reads the winner's row. The teams wait
/// for one another, so occupancy discovery first settles which of them are running, and only those
/// take part.
///
/// Rows do not move here. A thread only notes where its row would be by now, and SwapRowsKernel
/// moves whole rows afterwards.

#include <cstddef>
#include <cstdint>

#include <penta/matrix_ref.hpp>

#include "linalg/arch/gpu_exchange.hpp"
#include "linalg/device/occupancy_discovery.hpp"

namespace penta::linalg::gpu {

/// A row that could be the pivot's. The larger element wins, and then the earlier row.
struct Candidate {
  static constexpr unsigned nowhere = ~0U;

  std::uint64_t size;  ///< the bits of the element's magnitude, which order it as an integer
  unsigned position;

  static PENTA_DEVICE Candidate none() { return {0, nowhere}; }
  static PENTA_DEVICE Candidate of(double element, unsigned position) {
    return {static_cast<std::uint64_t>(__double_as_longlong(element)) << 1U, position};
  }

  [[nodiscard]] PENTA_DEVICE bool beats(Candidate other) const {
    return size > other.size || (size == other.size && position < other.position);
  }

  [[nodiscard]] PENTA_DEVICE Candidate best_in_warp() const {
    const auto high = static_cast<unsigned>(size >> 32U);
    const unsigned best_high = warp_max(high);
    const unsigned best_low = warp_max(high == best_high ? static_cast<unsigned>(size) : 0);
    const std::uint64_t best = std::uint64_t{best_high} << 32U | best_low;
    return {best, ~warp_max(size == best ? ~position : 0)};
  }
};

template <class T>
struct LuPanelKernel {
  static constexpr int width = 64;
  static constexpr int threads = 256;
  static constexpr int teams_per_sm = 1;
  static constexpr int warps = threads / warp_size;
  static constexpr int most_teams = 5 * warp_size;

  struct Scratch {
    alignas(16) T pivot_row[width];  ///< from the pivot on
    Candidate best_of_warp[warps];
    unsigned pivot_position;
    int mailbox;
    int candidate_row;  ///< where the team's best row lies in memory
  };

  MatrixRef<T> panel;
  MatrixRef<int> pivots;  ///< gets each pivot's position, plus `first_row`
  int first_row;
  int rows_per_team;  ///< at least `width`, in whole warps
  /// Starts as zeros. Even and odd columns each have a message for every team, and then a row for
  /// every team. No team can be two columns ahead of another, so that is enough.
  Message* messages;
  /// Starts as zeros. The rows for which there is no thread are worked on in memory, and marked
  /// here once they are a pivot's.
  bool* used;
  OccupancyDiscovery discovery;

  static constexpr std::size_t message_count(Index teams) { return 2 * teams * (1 + width); }

  PENTA_DEVICE void operator()(TeamContext team) const {
    Scratch& scratch = *static_cast<Scratch*>(team.scratch);
    team.index = discovery.arrive(team, scratch.mailbox);
    const int rows = static_cast<int>(panel.rows);
    const int cols = static_cast<int>(panel.cols);
    const int mine = team.thread < rows_per_team ? team.index * rows_per_team + team.thread : rows;
    const int lane = team.thread % warp_size;
    const int warp = team.warp();

    // The row moves one place to the left for each column, so the loop needs no unrolling.
    T row[width];
#pragma unroll
    for (int c = 0; c < width; ++c) row[c] = mine < rows && c < cols ? panel(mine, c) : T{0};
    unsigned position = mine < rows ? mine : Candidate::nowhere;

    team.count = discovery.count_present(team, scratch.mailbox);
    if (team.index >= team.count) return;
    const int stride = team.count * rows_per_team;

#pragma unroll 1
    for (int j = 0; j < cols; ++j) {
      Candidate own =
          position == Candidate::nowhere ? Candidate::none() : Candidate::of(row[0], position);
#pragma unroll 1
      for (int i = mine + stride; i < rows; i += stride) {
        const Candidate other = Candidate::of(panel(i, j), i);
        if (!used[i] && other.beats(own)) own = other;
      }
      const Candidate of_warp = own.best_in_warp();
      if (lane == 0) scratch.best_of_warp[warp] = of_warp;
      barrier();

      const Candidate of_team = scratch.best_of_warp[lane % warps].best_in_warp();
      const bool any = of_team.position != Candidate::nowhere;
      if (any ? of_warp.position == of_team.position : warp == 0) {
        if (team.count > 1 && lane == 0) {
          candidates(team, j)[team.index].send(j + 1, of_team.size, of_team.position);
        }
        if (any && own.position == of_team.position) {
          offer(scratch, row, own.position == position, mine, own.position, j);
        }
        sync_warp();
        const unsigned winner = team.count > 1 ? agree(team, scratch, any, j) : of_team.position;
        if (lane == 0) scratch.pivot_position = winner;
      }
      barrier();

      const unsigned pivot = scratch.pivot_position;
      if (pivot == of_team.position) {
        if (j + team.thread < cols) {
          panel(scratch.candidate_row, j + team.thread) = scratch.pivot_row[team.thread];
        }
        if (team.thread == 0) pivots(j, 0) = first_row + static_cast<int>(pivot);
      }
      if (position == pivot) {
        position = Candidate::nowhere;
      } else if (position != Candidate::nowhere) {
        if (position == static_cast<unsigned>(j)) position = pivot;
        panel(mine, j) = eliminate(row, scratch.pivot_row, cols - j);
      }
#pragma unroll 1
      for (int i = mine + stride; i < rows; i += stride) {
        if (static_cast<unsigned>(i) == pivot) used[i] = true;
        if (!used[i]) eliminate_in_memory(i, j, scratch.pivot_row);
      }
    }
  }

 private:
  [[nodiscard]] PENTA_DEVICE Message* candidates(const TeamContext& team, int j) const {
    return messages + j % 2 * team.count * (1 + width);
  }

  /// The thread that has the team's best row puts it in scratch.
  PENTA_DEVICE void offer(Scratch& scratch, const T (&row)[width], bool in_registers, int mine,
                          unsigned position, int j) const {
    scratch.candidate_row = in_registers ? mine : static_cast<int>(position);
    if (in_registers) {
#pragma unroll
      for (int c = 0; c < width; ++c) scratch.pivot_row[c] = row[c];
    } else {
#pragma unroll 1
      for (int c = 0; c < width; ++c) {
        scratch.pivot_row[c] = j + c < panel.cols ? panel(position, j + c) : T{0};
      }
    }
  }

  /// One warp sends the team's row, if it has `any`, and replaces it by the best of all teams.
  /// Returns that row's position.
  PENTA_DEVICE unsigned agree(const TeamContext& team, Scratch& scratch, bool any, int j) const {
    const int lane = team.thread % warp_size;
    Message* const rows = candidates(team, j) + team.count;
#pragma unroll
    for (int c = lane; c < width; c += warp_size) {
      if (any) rows[team.index * width + c].send(j + 1, __double_as_longlong(scratch.pivot_row[c]));
    }

    Message offers[most_teams / warp_size] = {};
    receive(candidates(team, j), team.count, j + 1, lane, offers);
    Candidate seen = Candidate::none();
    unsigned sender = 0;
#pragma unroll
    for (int k = 0; k < most_teams / warp_size; ++k) {
      const Candidate offered{offers[k].bits(), offers[k].extra()};
      if (k * warp_size + lane < team.count && offered.beats(seen)) {
        seen = offered;
        sender = k * warp_size + lane;
      }
    }
    const unsigned best = seen.best_in_warp().position;
    const unsigned winner = warp_max(seen.position == best ? sender : 0);

    Message elements[width / warp_size] = {};
    receive(rows + winner * width, width, j + 1, lane, elements);
#pragma unroll
    for (int k = 0; k < width / warp_size; ++k) {
      scratch.pivot_row[k * warp_size + lane] =
          static_cast<T>(__longlong_as_double(static_cast<long long>(elements[k].bits())));
    }
    return best;
  }

  /// A zero pivot has only zeros below it.
  static PENTA_DEVICE T multiplier(T element, T pivot) {
    return pivot == 0 ? element : element / pivot;
  }

  /// Subtracts the pivot's row from the `count` elements that are left, and returns the multiplier.
  static PENTA_DEVICE T eliminate(T (&row)[width], const T (&pivot_row)[width], int count) {
    constexpr int chunk = 16;
    const T factor = multiplier(row[0], pivot_row[0]);
#pragma unroll
    for (int first = 0; first < width; first += chunk) {
      if (first >= count) break;
#pragma unroll
      for (int c = first; c < first + chunk; ++c) {
        if (c > 0) row[c - 1] = row[c] - factor * pivot_row[c];
      }
    }
    return factor;
  }

  PENTA_DEVICE void eliminate_in_memory(int i, int j, const T (&pivot_row)[width]) const {
    constexpr int chunk = 8;  // loads in flight
    const int count = static_cast<int>(panel.cols) - j;
    const T factor = multiplier(panel(i, j), pivot_row[0]);
    panel(i, j) = factor;
#pragma unroll 1
    for (int first = 1; first < count; first += chunk) {
      T values[chunk];
#pragma unroll
      for (int c = 0; c < chunk; ++c)
        values[c] = first + c < count ? panel(i, j + first + c) : T{0};
#pragma unroll
      for (int c = 0; c < chunk; ++c) {
        if (first + c < count) panel(i, j + first + c) = values[c] - factor * pivot_row[first + c];
      }
    }
  }
};

}  // namespace penta::linalg::gpu
