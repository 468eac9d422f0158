#include "bench/running/worker.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <functional>
#include <map>
#include <new>

#include "bench/machine/peaks.hpp"
#include "bench/results/record.hpp"
#include "bench/running/channel.hpp"
#include "bench/running/stop_signal.hpp"
#include "bench/running/timing.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"
#include "harness/cold_cache.hpp"
#include "harness/outcome.hpp"
#include "harness/summary_text.hpp"

namespace penta {
namespace {

/// A buffer this many times the caches' size leaves next to nothing else in them.
constexpr double eviction_factor = 2;

/// Stands for caches whose size the system does not tell.
constexpr double least_cache_bytes = 32.0 * 1024 * 1024;

double eviction_bytes(Backend backend) {
  if (backend == Backend::cuda) return eviction_factor * find_gpus().at(0).l2_bytes;
  std::vector<int> cpus = allowed_cpus();
  if (backend == Backend::serial) cpus.resize(1);
  return eviction_factor * std::max(total_cache_bytes(cpus), least_cache_bytes);
}

/// Keeps the buffers from one cold case to the next, as filling one takes longer than most cases.
using Evictors = std::map<Backend, std::function<void()>>;

/// Throws ResourceError if the buffer does not fit.
std::function<void()> evictor_for(Backend backend, Evictors& kept) {
  if (!kept.contains(backend)) {
    const double bytes = eviction_bytes(backend);
    require_memory(backend, {.device_bytes = bytes}, "a cold cache");
    kept.emplace(backend, make_cache_evictor(backend, bytes));
  }
  return kept.at(backend);
}

/// A reference runs on one core, whichever back end its request names.
Backend timed_backend(const PlannedCase& planned, const Request& request) {
  const bool has_serial = built_backends().front() == Backend::serial;
  return planned.backend == "serial" && has_serial ? Backend::serial : request.backend;
}

Json all_peaks() {
  const Machine machine = this_machine();
  std::vector<Peak> peaks = measure_host_peaks(machine.cpu);
  if (!machine.gpus.empty()) {
    std::ranges::copy(measure_device_peaks(machine.gpus.front()), std::back_inserter(peaks));
  }
  for (Peak& peak : peaks) peak.rounds = {peak.measured};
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

Json serve_case(const Registry& registry, const Json& order, const Channel& channel,
                Evictors& evictors) {
  const auto planned = order.at("case").get<PlannedCase>();
  const auto policy = order.at("pace").get<TimingPolicy>();
  const Workload& workload = *registry.find(planned.workload).workload;
  const Request request = request_for(workload, planned, order.at("out"));

  RoundSettings settings;
  settings.policy = policy;
  settings.backend = timed_backend(planned, request);
  settings.oversubscribed =
      settings.backend == Backend::openmp && processor_count(Backend::openmp) > usable_cpu_count();
  const Variant& variant = request.variant_info;
  settings.probes_all_cores =
      settings.backend == Backend::openmp && variant.role == Role::rung && !variant.one_team;
  settings.gpu_workers = order.at("workers");
  settings.eviction.phase = workload.description().main_phase;

  if (!policy.cold_cache) evictors.clear();
  std::unique_ptr<Case> prepared;
  try {
    if (policy.cold_cache) settings.eviction.evict = evictor_for(settings.backend, evictors);
    prepared = workload.prepare(request);
  } catch (const ResourceError& lack) {
    return verdict(Status::skipped, lack.what());
  } catch (const std::bad_alloc&) {
    return verdict(Status::skipped, "it does not fit in memory");
  }

  channel.send({{"stage", "warm-up"}});
  RoundTimer timer(*prepared, settings);
  const double run = timer.run_seconds();
  if (run > policy.time_limit) {
    Json slow = verdict(Status::skipped, fmt::format("one run took {}, and time_limit is {} s",
                                                     format_seconds(run), policy.time_limit));
    slow["too_slow"] = true;
    return slow;
  }

  channel.send({{"stage", "timing"}, {"seconds", timer.expected_seconds()}});
  TimedRound timed = timer.measure();

  channel.send({{"stage", "check"}});
  const Outcome outcome = conclude(workload, request, *prepared, timed.round.repetitions);
  if (outcome.check.passed()) prepared->write_outputs();
  Json reply = verdict(outcome.check);
  reply["outcome"] = to_json(workload.description(), outcome);
  reply["outcome"]["summary"] = {{"repeat", outcome.runs.size()},
                                 {"text", summary_text(workload.description(), outcome)}};
  reply["report"] = std::move(timed.report);
  reply["conditions"] = timed.round.conditions;
  return reply;
}

}  // namespace

void serve_sweep(const Registry& registry, int socket, int threads) {
  // Terminals and schedulers signal every process of a job. The sweep decides what comes of that.
  for (const int number : stop_signals) std::signal(number, SIG_IGN);
  Channel channel(socket);
  channel.send({{"pid", getpid()}});
  const Runtime runtime(threads);
  channel.send({{"bound", thread_binding(threads).bound}});

  Evictors evictors;
  while (const std::optional<Json> order = channel.receive()) {
    try {
      channel.send(order->contains("peaks") ? Json{{"peaks", all_peaks()}}
                                            : serve_case(registry, *order, channel, evictors));
    } catch (const std::exception& error) {
      channel.send({{"error", error.what()}});
      return;
    }
  }
}

}  // namespace penta
