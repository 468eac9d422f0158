#include "bench/running/sweep.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <cstring>
#include <ctime>
#include <ostream>

#include "bench/running/flags.hpp"
#include "bench/running/forecast.hpp"
#include "bench/running/progress.hpp"
#include "bench/running/runner.hpp"
#include "bench/running/stop_signal.hpp"
#include "bench/running/work_list.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"
#include "io/files.hpp"

namespace penta {
namespace {

/// A commit does not tell two builds apart: their flags, libraries or uncommitted edits may differ.
Store open_store(const SweepSettings& settings, const Machine& machine) {
  const std::string binary = digest(read_file(settings.worker.front()));
  return {settings.folder, origin_of(machine, settings.machine_name, binary),
          default_thread_count()};
}

void skip_as_slow(Record& record, const std::string& reason) {
  record.stored.status = Status::skipped;
  record.stored.reason = reason;
  record.too_slow = true;
}

class Sweep {
 public:
  Sweep(const Registry& registry, const Plan& plan, const SweepSettings& settings,
        std::ostream& out)
      : registry_(registry),
        settings_(settings),
        machine_(this_machine()),
        store_(open_store(settings, machine_)),
        work_(make_work_list(plan, settings.shard, machine_.cpu, &store_)),
        runner_(settings.worker, settings.grace),
        progress_(out, settings.columns, work_.to_run) {}

  SweepSummary run() {
    if (!machine_.gpu_obstacle.empty()) throw ResourceError(machine_.gpu_obstacle);
    const auto start = std::chrono::steady_clock::now();
    store_.save_plan(work_.plan);
    list_stored();
    try {
      if (settings_.measure_peaks && !store_.has_peaks()) measure_peaks();
      for (const Task& task : work_.to_run) run_task(task);
    } catch (const Stopped& stopped) {
      summary_.stop_signal = stopped.signal;
    } catch (const ResourceError& error) {
      throw ResourceError(
          fmt::format("{}\nThe finished cases are kept, and the same command will run the rest.",
                      error.what()));
    }
    print_summary(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return summary_;
  }

 private:
  void list_stored() {
    for (const std::string& line : outline(work_, settings_.shard)) progress_.say(line);
    for (const auto& [reason, count] : work_.obstacles) summary_.skipped += count;
    for (const auto& [task, record] : work_.stored) {
      ++(record.too_slow ? summary_.skipped : summary_.reused);
      forecast_.learn(task, record);
    }
  }

  void measure_peaks() {
    progress_.say("Measuring this machine's peaks");
    try {
      store_.save_peaks(runner_.measure_peaks());
    } catch (const WorkerLost& lost) {
      progress_.say(fmt::format("The peaks could not be measured: {}", lost.what()));
    }
  }

  void run_task(const Task& task) {
    stop_if_signalled();
    progress_.begin(task);
    const std::string& phase =
        registry_.find(task.planned.workload).workload->description().main_phase;
    Record record{
        .stored = {.planned = task.planned}, .policy = task.policy, .inputs = task.inputs};
    if (const std::string reason = forecast_.reason_to_skip(task); reason.empty()) {
      record = measure(task, phase);
    } else {
      skip_as_slow(record, reason);
    }
    record.stored.plan = work_.plan.name;
    record.stored.origin = store_.origin();
    record.stored.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    store_.save(record);
    forecast_.learn(task, record);
    count(record.stored);
    progress_.end(task, record, phase);
  }

  Record measure(const Task& task, const std::string& phase) {
    std::optional<TemporaryFolder> scratch;
    std::filesystem::path out;
    if (!task.planned.keep.empty()) out = scratch.emplace().path() / ("out" + task.planned.keep);

    Attempt attempt = runner_.run(task, out);
    StoredCase& stored = attempt.record.stored;
    if (attempt.overran && forecast_.may_be_slow(task)) {
      skip_as_slow(attempt.record, fmt::format("one run took longer than the time_limit of {} s",
                                               task.policy.time_limit));
    }
    if (stored.status == Status::passed) {
      stored.flags = flags_for(stored, phase, machine_, attempt.threads_bound);
      if (!out.empty()) stored.output = store_.save_output(out);
    }
    return std::move(attempt.record);
  }

  void count(const StoredCase& stored) {
    if (stored.status == Status::passed) ++summary_.passed;
    if (stored.status == Status::skipped) ++summary_.skipped;
    if (stored.status != Status::failed) return;
    ++summary_.failed;
    if (stored.outcome) ++summary_.failed_checks;
    failures_.push_back(fmt::format("FAILED: {}\n  {}", stored.planned.command(), stored.reason));
  }

  void print_summary(double seconds) {
    for (const std::string& failure : failures_) progress_.say(failure);
    progress_.say(
        fmt::format("{} passed, {} stored already, {} skipped, {} failed, in {}. Results: {}",
                    summary_.passed, summary_.reused, summary_.skipped, summary_.failed,
                    format_seconds(seconds), settings_.folder.string()));
    if (summary_.stop_signal != 0) {
      progress_.say(fmt::format("Stopped by a signal ({}). The same command will run the rest.",
                                strsignal(summary_.stop_signal)));
    }
  }

  const Registry& registry_;
  const SweepSettings& settings_;
  Machine machine_;
  Store store_;
  WorkList work_;
  Runner runner_;
  ProgressDisplay progress_;
  Forecast forecast_;
  SweepSummary summary_;
  std::vector<std::string> failures_;
};

}  // namespace

SweepSummary run_sweep(const Registry& registry, const Plan& plan, const SweepSettings& settings,
                       std::ostream& out) {
  return Sweep(registry, plan, settings, out).run();
}

void print_dry_run(const Plan& plan, const SweepSettings& settings, std::ostream& out) {
  const Machine machine = this_machine();
  std::optional<Store> store;
  if (!settings.folder.empty()) store = open_store(settings, machine);
  const WorkList work =
      make_work_list(plan, settings.shard, machine.cpu, store ? &*store : nullptr);
  for (const Task& task : work.to_run) out << task.planned.command() << '\n';
  for (const std::string& line : outline(work, settings.shard)) out << "# " << line << '\n';
}

}  // namespace penta
