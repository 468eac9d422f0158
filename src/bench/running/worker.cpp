#include "bench/running/worker.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <new>

#include "bench/machine/peaks.hpp"
#include "bench/plans/cost.hpp"
#include "bench/results/record.hpp"
#include "bench/running/channel.hpp"
#include "bench/running/stop_signal.hpp"
#include "bench/running/timing.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"
#include "harness/outcome.hpp"

namespace penta {
namespace {

Json all_peaks() {
  const Machine machine = this_machine();
  std::vector<Peak> peaks = measure_host_peaks(machine.cpu);
  if (!machine.gpus.empty()) {
    std::ranges::copy(measure_device_peaks(machine.gpus.front()), std::back_inserter(peaks));
  }
  return peaks;
}

Json verdict(Status status, const std::string& reason) {
  return {{"status", name_of(status)}, {"reason", reason}};
}

Json verdict(const Check& check) {
  if (check.passed()) return verdict(Status::passed, "");
  return verdict(Status::failed, "the check failed: " + check.text());
}

Request request_for(const Workload& workload, const PlannedCase& planned, const std::string& out) {
  OptionTexts texts = planned.options;
  if (!out.empty()) texts["out"] = {out};
  return parse_request(workload, texts);
}

Json serve_case(const Registry& registry, const Json& order, const Channel& channel) {
  const auto planned = order.at("case").get<PlannedCase>();
  const auto policy = order.at("pace").get<TimingPolicy>();
  const Workload& workload = *registry.find(planned.workload).workload;
  const Request request = request_for(workload, planned, order.at("out"));

  std::unique_ptr<Case> prepared;
  try {
    prepared = workload.prepare(request);
  } catch (const ResourceError& lack) {
    return verdict(Status::skipped, lack.what());
  } catch (const std::bad_alloc&) {
    return verdict(Status::skipped, "it does not fit in memory");
  }

  channel.send({{"stage", "warm-up"}});
  const double run = warm_up(*prepared, request.backend, policy).at("total");
  if (run > policy.time_limit) {
    Json slow = verdict(Status::skipped, fmt::format("one run took {}, and time_limit is {} s",
                                                     format_seconds(run), policy.time_limit));
    slow["too_slow"] = true;
    return slow;
  }

  channel.send({{"stage", "timing"},
                {"seconds", std::max(run, policy.min_time) * repetitions_for(policy, run)}});
  Timed timed = time_case(*prepared, planned.label(), policy, run);

  channel.send({{"stage", "check"}});
  const Outcome outcome = conclude(workload, request, *prepared, std::move(timed.repetitions));
  if (outcome.check.passed()) prepared->write_outputs();
  Json reply = verdict(outcome.check);
  reply["outcome"] = to_json(workload.description(), outcome);
  reply["report"] = std::move(timed.report);
  return reply;
}

}  // namespace

void serve_sweep(const Registry& registry, int socket, int threads) {
  // Terminals and schedulers signal every process of a job. The sweep decides what comes of that.
  for (const int number : stop_signals) std::signal(number, SIG_IGN);
  Channel channel(socket);
  channel.send({{"pid", getpid()}});
  const Runtime runtime(threads);
  channel.send({{"ready", true}, {"bound", thread_binding(threads).bound}});

  while (const std::optional<Json> order = channel.receive()) {
    try {
      channel.send(order->contains("peaks") ? Json{{"peaks", all_peaks()}}
                                            : serve_case(registry, *order, channel));
    } catch (const std::exception& error) {
      channel.send({{"error", error.what()}});
      return;
    }
  }
}

}  // namespace penta
