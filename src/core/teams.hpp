#pragma once

/// Teams that follow `--block` on every back end. On a GPU a block is the threads of a team. On
/// the host a team has one thread, and the block is its share of the work. So write the body as
/// `parallel_for(TeamThreadRange(team, block), ...)`, which is right for both.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

#include "core/blocks.hpp"
#include "core/kokkos.hpp"

namespace penta {

/// The launch bounds keep a kernel's registers few enough for a team of max_block threads.
template <class Exec>
using Teams = Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<max_block, 1>>;

template <class Exec>
using Team = typename Teams<Exec>::member_type;

/// The level-0 scratch that a team can have on every back end and Kokkos version.
inline constexpr std::size_t portable_scratch_bytes = std::size_t{32} * 1024;

template <class Exec>
constexpr int team_size_for(int block) {
  return is_host<Exec> ? 1 : block;
}

/// Kokkos counts the teams of a launch in an int. Throws InputError for more.
inline int league_size(std::int64_t count) {
  if (count < std::numeric_limits<int>::max()) return static_cast<int>(count);
  throw InputError("this size and block need " + std::to_string(count) +
                   " teams, more than one launch can hold; use a larger --block");
}

/// `count` teams of one block each, with `scratch_bytes` of level-0 scratch a team.
template <class Exec>
Teams<Exec> teams(const Exec& exec, std::int64_t count, int block, std::size_t scratch_bytes = 0) {
  Teams<Exec> policy(exec, league_size(count), team_size_for<Exec>(block));
  policy.set_scratch_size(0, Kokkos::PerTeam(static_cast<int>(scratch_bytes)));
  return policy;
}

/// Kokkos counts the threads of a reduction in an int.
inline constexpr std::int64_t most_reduction_teams = std::numeric_limits<int>::max() / max_block;

/// Teams for a parallel_reduce, which on a GPU needs a power of two of whole warps. The threads
/// past the block add nothing.
template <class Exec>
Teams<Exec> reduction_teams(const Exec& exec, std::int64_t count, int block) {
  return teams(exec, count, static_cast<int>(std::bit_ceil<unsigned>(std::max(block, 32))));
}

}  // namespace penta
