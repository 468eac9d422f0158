#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "bench/plans/plan.hpp"
#include "bench/results/record.hpp"

namespace penta {

/// Prints a line for each finished case. A terminal also gets a last line, rewritten in place, with
/// the running case and the time left.
class ProgressDisplay {
 public:
  /// `columns` is the terminal's width, or 0 for a log.
  ProgressDisplay(std::ostream& out, int columns, const std::vector<Task>& tasks);
  ~ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void say(const std::string& line);
  void begin(const Task& task);
  void end(const Task& task, const Record& record, const std::string& phase);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::string counter() const;
  void rewrite(const std::string& status);

  std::ostream& out_;
  int columns_;
  std::size_t count_;
  std::size_t label_width_ = 0;
  std::size_t begun_ = 0;
  std::int64_t cost_left_ = 0;
  std::int64_t cost_done_ = 0;
  Clock::time_point began_;
  std::chrono::duration<double> spent_{};
};

}  // namespace penta
