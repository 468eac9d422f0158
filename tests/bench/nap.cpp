#include "tests/bench/nap.hpp"

#include <sched.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/threads.hpp"
#include "io/files.hpp"

namespace penta::test {
namespace {

PhaseWork nap_work(const Request& request) {
  const Work work{.bytes = 4e6 * request.arguments.real("size")};
  return {{"sleep", work}, {"total", work}};
}

/// Spins beside a second thread, on one CPU.
void spin_in_a_crowd(std::chrono::duration<double> time) {
  const auto spin = [end = std::chrono::steady_clock::now() + time] {
    while (std::chrono::steady_clock::now() < end) continue;
  };
  bind_this_thread({sched_getcpu()});
  const std::jthread other(spin);
  spin();
}

class Nap : public Case {
 public:
  explicit Nap(Request request) : request_(std::move(request)) {}

  void run(Stopwatch& stopwatch) override {
    const std::string& variant = request_.variant;
    if (variant == "crash") {
      std::fputs("last words \xff\n", stderr);
      std::raise(SIGKILL);
    }
    if (variant == "throw" && ++runs_ > 2) throw std::runtime_error("the device fell over");
    const double milliseconds = variant == "hang" ? 1e9 : request_.arguments.real("size");
    stopwatch.time("sleep", [&] {
      const std::chrono::duration<double, std::milli> time(milliseconds);
      if (variant == "crowded") {
        spin_in_a_crowd(time);
      } else {
        std::this_thread::sleep_for(time);
      }
    });
  }

  std::vector<Check> check() override {
    return {{request_.variant == "wrong" ? 2.0 : 0, 1, "rest"}};
  }

  void describe(Json& /*params*/, Json& result, Remarks& /*remarks*/) override {
    const char* dream = std::getenv("DREAM");
    result = {{"process", getpid()}, {"dream", dream != nullptr ? dream : ""}};
  }

  void write_outputs() override {
    if (request_.arguments.given("out")) write_file(request_.arguments.text("out"), "zzz");
  }

  [[nodiscard]] Precision precision() const override { return Precision::f64; }
  [[nodiscard]] PhaseWork work() const override { return nap_work(request_); }
  [[nodiscard]] std::optional<Launch> launch() const override { return {}; }

 private:
  Request request_;
  int runs_ = 0;
};

class NapWorkload : public Workload {
 public:
  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] const std::vector<Variant>& variants() const override { return variants_; }

  [[nodiscard]] Estimate estimate(const Request& request) const override {
    return {nap_work(request), {}};
  }

  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& request) const override {
    if (request.variant == "huge") require_host_memory(1e18, "this nap");
    if (const char* log = std::getenv("NAP_LOG")) {
      std::ofstream(log, std::ios::app)
          << getpid() << ' ' << request.arguments.text("size") << '\n';
    }
    return std::make_unique<Nap>(request);
  }

 private:
  Description description_ = {
      .name = "nap",
      .options =
          {{.name = "size", .kind = OptionKind::integer, .default_value = "1", .positive = true},
           {.name = "data", .kind = OptionKind::input_file},
           {.name = "bed-side", .kind = OptionKind::choice, .choices = {"left", "right"}},
           {.name = "snore", .kind = OptionKind::flag, .excludes = {"bed-side"}},
           {.name = "at", .repeatable = true},
           {.name = "out", .kind = OptionKind::output_file, .choices = {".txt"}}},
      .size_option = "size",
      .phases = {"sleep"},
      .main_phase = "sleep",
      .rate = RateKind::bytes};
  std::vector<Variant> variants_ = {
      {.name = "reference", .role = Role::reference, .takes_block = false},
      {.name = "tuned"},
      {.name = "wrong"},
      {.name = "crash"},
      {.name = "hang"},
      {.name = "throw"},
      {.name = "huge"},
      {.name = "crowded"},
      {.name = "rival", .role = Role::peer, .takes_block = false},
      {.name = "gpu-only", .role = Role::peer, .backends = {Backend::cuda}},
      {.name = "absent", .role = Role::peer, .missing = "install a pillow"}};
};

}  // namespace

const Registry& nap_registry() {
  static const NapWorkload workload;
  static const Registry registry{{{.workload = &workload}}};
  return registry;
}

}  // namespace penta::test
