#pragma once

/// Reading two long arrays once, as fast as memory delivers them. Distance and quadreg share it.

#include <cstddef>
#include <cstdint>

#include "core/teams.hpp"

namespace penta::streaming {

/// Calls `body` for each of `count` shares of the arrays. A CPU thread starts on the shares that it
/// filled, and then steals from the others, because cores get unequal parts of the memory's
/// bandwidth. Kokkos's dynamic schedule starts with a barrier that can take longer than a few
/// shares do, so those get the static one.
template <class Exec, class Body>
void for_each_share(const char* label, std::int64_t count, const Body& body) {
  constexpr std::int64_t most_static_shares_per_thread = 4;
  if (count <= most_static_shares_per_thread * Exec().concurrency()) {
    return serial_if(count == 1, Exec(), [&]<class On>(const On& on) {
      Kokkos::parallel_for(label, Range<On>(on, 0, count).set_chunk_size(1), body);
    });
  }
  using Policy =
      Kokkos::RangePolicy<Exec, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<std::int64_t>>;
  Kokkos::parallel_for(label, Policy(0, count).set_chunk_size(1), body);
}

/// What a GPU thread loads with one instruction.
template <class T>
struct alignas(16) Pack {
  static constexpr int size = 16 / sizeof(T);
  T values[size];
};

/// Calls `visit(a[i], b[i])` for this thread's share of all i below `count`, and `after_step()`
/// after every `InFlight` packs of each array and at the end. Both arrays start on a multiple of
/// 16 bytes, as Views do.
///
/// This is the order for a GPU: neighbouring threads load neighbouring packs, and each issues all
/// the loads of a step before it uses the first, which keeps enough bytes on their way to hide the
/// memory's latency.
template <int InFlight, class Member, class T, class Visit, class AfterStep>
KOKKOS_FORCEINLINE_FUNCTION void visit_interleaved(const Member& team, const T* a, const T* b,
                                                   std::int64_t count, Visit&& visit,
                                                   AfterStep&& after_step) {
  const auto* a_packs = reinterpret_cast<const Pack<T>*>(a);
  const auto* b_packs = reinterpret_cast<const Pack<T>*>(b);
  const std::int64_t threads = team.team_size();
  const std::int64_t tile = threads * InFlight;
  const std::int64_t tiles = count / (tile * Pack<T>::size);

  for (std::int64_t t = team.league_rank(); t < tiles; t += team.league_size()) {
    Pack<T> from_a[InFlight];
    Pack<T> from_b[InFlight];
    for (int k = 0; k < InFlight; ++k) {
      const std::int64_t pack = t * tile + k * threads + team.team_rank();
      from_a[k] = a_packs[pack];
      from_b[k] = b_packs[pack];
    }
    for (int k = 0; k < InFlight; ++k) {
      for (int i = 0; i < Pack<T>::size; ++i) visit(from_a[k].values[i], from_b[k].values[i]);
    }
    after_step();
  }

  const std::int64_t rest = tiles * tile * Pack<T>::size;
  for (std::int64_t i = rest + team.league_rank() * threads + team.team_rank(); i < count;
       i += threads * team.league_size()) {
    visit(a[i], b[i]);
  }
  after_step();
}

/// Adds up one value from each thread of a team, in a fixed order, and gives the sum to thread 0.
/// `slots` is team scratch with a place for each thread. A team may use it again at once.
template <class Member, class Sum>
KOKKOS_INLINE_FUNCTION Sum team_sum(const Member& team, Sum* slots, Sum mine) {
  const int rank = team.team_rank();
  for (int active = team.team_size(); active > 1;) {
    const int half = (active + 1) / 2;
    if (rank >= half && rank < active) slots[rank] = mine;
    team.team_barrier();
    if (rank + half < active) mine += slots[rank + half];
    active = half;
  }
  team.team_barrier();
  return mine;
}

/// Asks a CPU for the cache lines of `count` elements that lie some way ahead of `at`. Its own
/// prefetcher stops at every 4 KiB boundary, and falls behind a loop that also computes.
template <class T>
inline void prefetch_ahead(const T* at, std::size_t count, std::size_t lead_bytes = 2048) {
  constexpr std::size_t line_bytes = 64;
  const auto ahead = reinterpret_cast<std::uintptr_t>(at) + lead_bytes;
  for (std::size_t byte = 0; byte < count * sizeof(T); byte += line_bytes) {
    __builtin_prefetch(reinterpret_cast<const void*>(ahead + byte));
  }
}

}  // namespace penta::streaming
