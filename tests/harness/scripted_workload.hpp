#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "harness/workload.hpp"

namespace penta::test {

/// A workload that computes nothing, reports the checks that it is given, and notes what it did.
class ScriptedWorkload final : public Workload {
 public:
  struct Log {
    int runs = 0;
    bool written = false;
  };

  Description described{.name = "scripted", .phases = {"upload", "kernel"}};
  std::vector<Variant> offered = {
      {.name = "reference", .role = Role::reference, .takes_block = false},
      {.name = "tuned"},
      {.name = "host-only", .backends = {Backend::serial, Backend::openmp}},
      {.name = "absent", .role = Role::peer, .missing = "install it"}};
  std::vector<Check> checks = {{0, 1, "fine"}};
  mutable Log log;

  [[nodiscard]] const Description& description() const override { return described; }
  [[nodiscard]] const std::vector<Variant>& variants() const override { return offered; }
  [[nodiscard]] Estimate estimate(const Request& /*request*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& /*request*/) const override {
    return std::make_unique<ScriptedCase>(*this);
  }

 private:
  class ScriptedCase final : public Case {
   public:
    explicit ScriptedCase(const ScriptedWorkload& owner) : owner_(owner) {}

    void run(Stopwatch& stopwatch) override {
      stopwatch.time("kernel", [&] { ++owner_.log.runs; });
    }
    std::vector<Check> check() override { return owner_.checks; }
    void describe(Json& params, Json& result, Remarks& /*remarks*/) override {
      params["grid"] = 7;
      result["answer"] = 42;
    }
    void write_outputs() override { owner_.log.written = true; }
    [[nodiscard]] Precision precision() const override { return Precision::f64; }
    [[nodiscard]] PhaseWork work() const override {
      return {{"kernel", {.flops = 6e9}}, {"total", {.flops = 6e9}}};
    }
    [[nodiscard]] std::optional<Launch> launch() const override { return Launch{{2, 4}, 3, 5}; }

   private:
    const ScriptedWorkload& owner_;
  };
};

}  // namespace penta::test
