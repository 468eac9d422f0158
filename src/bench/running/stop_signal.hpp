#pragma once

#include <array>
#include <csignal>

namespace penta {

/// What Ctrl-C, Slurm and LSF send to end a job.
inline constexpr std::array stop_signals = {SIGINT, SIGTERM, SIGUSR1, SIGUSR2};

/// Unwinds a sweep that was told to stop.
struct Stopped {
  int signal;
};

/// From here on, those signals are only noted.
void catch_stop_signals();

/// Throws Stopped if one has come.
void stop_if_signalled();

}  // namespace penta
