#include "bench/running/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "core/text.hpp"
#include "io/wording.hpp"

namespace penta {
namespace {

constexpr std::size_t widest_label = 48;

/// The cost estimates are trusted until about this many seconds have been measured.
constexpr double trusted_seconds = 2;

std::string result_text(const Record& record, const std::string& phase) {
  const StoredCase& stored = record.stored;
  if (stored.status == Status::failed) return "FAILED: " + stored.reason;
  if (stored.status == Status::skipped) return "skipped: " + stored.reason;
  const std::string shown = stored.timings.contains(phase) ? phase : "total";
  const Timing& timing = stored.timings.at(shown);
  std::string text =
      fmt::format("{:>8} +-{:4.1f}%", format_seconds(timing.median), 100 * timing.spread);
  if (const Json rate = record.outcome.at("rate").value(shown, Json()); rate.is_number()) {
    text += fmt::format(" {:>9.2f} {}", rate.get<double>(), record.outcome.value("rate_unit", ""));
  }
  for (const Flag& flag : stored.flags) text += "  " + flag.name;
  return text;
}

}  // namespace

ProgressDisplay::ProgressDisplay(std::ostream& out, int columns) : out_(out), columns_(columns) {}

ProgressDisplay::~ProgressDisplay() { rewrite(""); }

void ProgressDisplay::rewrite(const std::string& status) {
  if (columns_ > 0) out_ << "\r\033[K" << status.substr(0, columns_ - 1) << std::flush;
}

std::string ProgressDisplay::counter() const {
  return fmt::format("[{:>{}}/{}]", begun_, std::to_string(count_).size(), count_);
}

void ProgressDisplay::say(const std::string& line) {
  rewrite("");
  out_ << line << '\n' << std::flush;
}

void ProgressDisplay::begin_round(const std::string& title, const std::vector<const Task*>& tasks,
                                  double later_cost) {
  say(fmt::format("{}: {}", title, io::counted(tasks.size(), "case")));
  count_ = tasks.size();
  begun_ = 0;
  cost_left_ = later_cost;
  for (const Task* task : tasks) {
    cost_left_ += task->guess.round_cost;
    label_width_ = std::clamp(task->planned.label().size(), label_width_, widest_label);
  }
}

void ProgressDisplay::begin(const Task& task) {
  ++begun_;
  began_ = SteadyClock::now();
  const double seconds_a_cost = (spent_ + trusted_seconds) / (cost_done_ + 1000 * trusted_seconds);
  const long left = std::lround(std::ceil(seconds_a_cost * cost_left_));
  rewrite(fmt::format("{} about {}:{:02} left; {}", counter(), left / 60, left % 60,
                      task.planned.label()));
}

void ProgressDisplay::end(const Task& task, bool measured) {
  cost_left_ -= task.guess.round_cost;
  if (!measured) return;
  cost_done_ += task.guess.round_cost;
  spent_ += seconds_since(began_);
}

void ProgressDisplay::show_result(const Record& record, const std::string& phase) {
  say(fmt::format("{} {:<{}}  {}", counter(), record.stored.planned.label(), label_width_,
                  result_text(record, phase)));
  if (record.inputs.empty() || !record.outcome.contains("warnings")) return;
  for (const std::string& warning : record.outcome.at("warnings").get<std::vector<std::string>>()) {
    if (warned_.insert(warning).second) say("warning: " + warning);
  }
}

}  // namespace penta
