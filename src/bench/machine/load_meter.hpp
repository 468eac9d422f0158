#pragma once

#include <chrono>
#include <vector>

namespace penta {

/// Measures how many of the allowed CPUs other processes keep busy.
class LoadMeter {
 public:
  LoadMeter();

  /// Over the last half second or more, or since the start. This process's children are not
  /// others: `children` are the ids of all that still run.
  double read(const std::vector<int>& children = {});

 private:
  struct Reading {
    std::chrono::steady_clock::time_point time;
    double others_seconds = 0;
  };

  static Reading take_reading(const std::vector<int>& children);

  Reading older_;
  Reading newer_;
};

}  // namespace penta
