#pragma once

/// Occupancy discovery, which gives co-residency to a kernel whose teams all wait for each other.
///
/// An ordinary launch does not promise that its teams run at the same time: MPS, a green context or
/// another stream may leave it fewer multiprocessors than the device reports. So each team takes
/// the next rank when it starts, and waits a bounded time for the others. The first team to stop
/// waiting fixes the count for all. Teams with a lower rank are known to be running, and share the
/// work. Later ones return at once.

#include "linalg/device/team_context.hpp"

namespace penta::linalg::gpu {

struct OccupancyDiscovery {
  /// It starts as zeros.
  struct State {
    int arrived;
    int present;  ///< the final count
  };

  /// About half a millisecond, where a whole launch starts within a few microseconds.
  static constexpr int default_max_polls = 1500;

  State* state;
  int max_polls;  ///< how often a team polls for the others

  /// Returns this team's rank.
  PENTA_DEVICE int arrive(const TeamContext& team, int& mailbox) const {
    if (team.count == 1) return 0;
    return broadcast(team, mailbox, [&] { return atomicAdd(&state->arrived, 1); });
  }

  /// Returns the same count in every team. `team.index` must be the rank that arrive() gave.
  PENTA_DEVICE int count_present(const TeamContext& team, int& mailbox) const {
    if (team.count == 1) return 1;
    return broadcast(team, mailbox, [&] {
      int seen = team.index + 1;
      for (int poll = 0; poll < max_polls && seen < team.count; ++poll) {
        if (load_relaxed(&state->present) != 0) break;
        seen = load_relaxed(&state->arrived);
      }
      const int settled = atomicCAS(&state->present, 0, seen);
      return settled != 0 ? settled : seen;
    });
  }
};

}  // namespace penta::linalg::gpu
