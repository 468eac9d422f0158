/// matmul as commands, sweeps and reports see it: its options, phases and variants.

#include "harness/workload.hpp"

#include "harness/tuning_options.hpp"
#include "workloads/matmul/case.hpp"
#include "workloads/matmul/input.hpp"
#include "workloads/matmul/variants.hpp"

namespace penta::matmul_workload {
namespace {

std::vector<Option> own_options() {
  return with_tuning_options({
      {.name = "size",
       .kind = OptionKind::integer,
       .help = "The edge of the generated square matrices",
       .default_value = "1024",
       .positive = true,
       .excludes = {"a", "b"}},
      {.name = "fill",
       .kind = OptionKind::choice,
       .help = "Uniform from -1 to 1, or A = 1 and B = 2",
       .default_value = "random",
       .choices = {"random", "constant"},
       .excludes = {"a", "b"}},
      {.name = "a", .kind = OptionKind::input_file, .help = "A, as .npy", .needs = {"b"}},
      {.name = "b", .kind = OptionKind::input_file, .help = "B, as .npy", .needs = {"a"}},
      {.name = "out", .kind = OptionKind::output_file, .help = "C, as .npy", .choices = {".npy"}},
      {.name = "probe",
       .help = "The element of C to show, as I,J from 0; by default 451,451 or the nearest"},
  });
}

class Matmul final : public Workload {
 public:
  [[nodiscard]] const Description& description() const override { return description_; }

  [[nodiscard]] const std::vector<Variant>& variants() const override {
    return variant_table().variants();
  }

  [[nodiscard]] Estimate estimate(const Request& request) const override {
    if (request.arguments.given("a")) return {};
    const Source source(request);
    return estimate_for(request, source.shape(), source.precision());
  }

  [[nodiscard]] std::unique_ptr<Case> prepare(const Request& request) const override {
    return prepare_case(request);
  }

 private:
  Description description_{.name = "matmul",
                           .title = "Matrix product C = A B",
                           .options = own_options(),
                           .size_option = "size",
                           .phases = {"upload", "kernel", "download"},
                           .main_phase = "kernel",
                           .rate = RateKind::flops,
                           .two_dimensional_blocks = true};
};

}  // namespace

const Workload& workload() {
  static const Matmul instance;
  return instance;
}

}  // namespace penta::matmul_workload
