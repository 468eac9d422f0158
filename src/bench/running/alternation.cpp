#include "bench/running/alternation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "bench/running/progress.hpp"
#include "bench/running/recorder.hpp"
#include "bench/running/work_list.hpp"
#include "core/threads.hpp"
#include "io/process.hpp"

namespace penta {
namespace {

constexpr double info_seconds = 120;

struct Side {
  Side(const Registry& registry, const Plan& plan, const Contender& contender, double grace)
      : store(contender.folder, origin_of_binary(contender.machine, "", contender.worker.front()),
              default_thread_count()),
        recorder(registry, plan.name, store, Runner(contender.worker, grace)) {}

  Store store;
  Recorder recorder;
};

/// `leader` goes first. Returns whether both measured the case.
bool measure_pair(const Task& task, LoadMeter& meter, Recorder& leader, Recorder& follower) {
  const bool leader_measured = leader.measure(task, meter, &follower);
  return follower.measure(task, meter, &leader) && leader_measured;
}

}  // namespace

Machine machine_of_binary(const std::filesystem::path& binary) {
  if (!is_regular_file(binary) || access(binary.c_str(), X_OK) != 0) {
    throw InputError(
        fmt::format("{} is not a program; with --plan, name two penta binaries", binary.string()));
  }
  Command info;
  info.arguments = {binary, "info", "--json", "--no-peaks"};
  info.timeout_seconds = info_seconds;
  const Finished finished = run_command(info);
  Machine machine;
  try {
    Json::parse(finished.out).at("machine").get_to(machine);
  } catch (const Json::exception&) {
    throw InputError(fmt::format("{} does not answer `info --json` as penta does{}{}",
                                 binary.string(), finished.err.empty() ? "" : ": ",
                                 finished.err.substr(0, finished.err.find('\n'))));
  }
  if (!machine.gpu_obstacle.empty()) {
    throw ResourceError(fmt::format("{}: {}", binary.string(), machine.gpu_obstacle));
  }
  return machine;
}

void run_alternation(const Registry& registry, const Plan& plan,
                     const AlternationSettings& settings, std::ostream& out) {
  const WorkList work =
      make_work_list(plan, {}, settings.contenders[0].machine.cpu, nullptr, false);
  LoadMeter meter;
  Side first(registry, plan, settings.contenders[0], settings.grace);
  Side second(registry, plan, settings.contenders[1], settings.grace);
  ProgressDisplay progress(out, settings.columns);
  for (const Side* side : {&first, &second}) side->store.save_plan(work.plan);

  std::vector<const Task*> undecided;
  undecided.reserve(work.to_run.size());
  for (const Task& task : work.to_run) undecided.push_back(&task);
  for (int round = 1; round <= settings.most_rounds && !undecided.empty(); ++round) {
    progress.begin_round(fmt::format("Round {} of at most {}", round, settings.most_rounds),
                         undecided, 0);
    for (const Task* task : std::exchange(undecided, {})) {
      progress.begin(*task);
      // The two take turns to go first, since the second finds the machine warmer.
      const bool measured = round % 2 == 1
                                ? measure_pair(*task, meter, first.recorder, second.recorder)
                                : measure_pair(*task, meter, second.recorder, first.recorder);
      progress.end(*task, measured);
      if (measured && !settings.is_decided(first.recorder.find(*task)->stored,
                                           second.recorder.find(*task)->stored)) {
        undecided.push_back(task);
      }
    }
    for (Side* side : {&first, &second}) side->recorder.end_round();
  }
}

}  // namespace penta
