#include "bench/running/stop_signal.hpp"

#include <atomic>

namespace penta {
namespace {

std::atomic<int> noted_signal = 0;

}  // namespace

void catch_stop_signals() {
  for (const int number : stop_signals) {
    std::signal(number, [](int received) { noted_signal = received; });
  }
}

void stop_if_signalled() {
  if (noted_signal != 0) throw Stopped{noted_signal};
}

}  // namespace penta
