/// matmul's options, its ladder, and its work and memory.

#include <algorithm>
#include <cstddef>

#include "harness/definition.hpp"
#include "harness/tuning_options.hpp"
#include "workloads/matmul/matrix_file.hpp"
#include "workloads/matmul/solver.hpp"

namespace penta::matmul_workload {
namespace {

std::vector<Option> own_options() {
  return with_tuning_options({
      {.name = "size",
       .kind = OptionKind::integer,
       .help = "The number of rows and columns of the generated square matrices",
       .default_value = "1024",
       .positive = true,
       .excludes = {"a", "b"}},
      {.name = "rows",
       .kind = OptionKind::integer,
       .help = "The rows of A and C, if not --size",
       .positive = true,
       .excludes = {"a", "b"}},
      {.name = "cols",
       .kind = OptionKind::integer,
       .help = "The columns of B and C, if not --size",
       .positive = true,
       .excludes = {"a", "b"}},
      {.name = "fill",
       .kind = OptionKind::choice,
       .help = "Uniform from -1 to 1, or A = 1 and B = 2",
       .default_value = "random",
       .choices = {"random", "constant"},
       .excludes = {"a", "b"}},
      {.name = "a", .kind = OptionKind::input_file, .help = "A, as .npy or text", .needs = {"b"}},
      {.name = "b", .kind = OptionKind::input_file, .help = "B, as .npy or text", .needs = {"a"}},
      {.name = "out", .kind = OptionKind::output_file, .help = "C, as .npy", .choices = {".npy"}},
      {.name = "probe",
       .help = "The element of C to show, as I,J from 0; by default 451,451 or the nearest"},
  });
}

/// Around the usual tiles, and with three different edges.
std::vector<std::string> inputs_to_verify() {
  return {"--size 1",
          "--size 2",
          "--size 7",
          "--size 17",
          "--size 32",
          "--size 33",
          "--size 64",
          "--size 65",
          "--size 130",
          "--rows 1 --size 70 --cols 37",
          "--rows 67 --size 3 --cols 1",
          "--rows 13 --size 36 --cols 260",
          "--rows 259 --size 18 --cols 12"};
}

Variants ladder() {
#ifndef PENTA_HAVE_TENSOR_CORES
  constexpr std::nullptr_t tensor_core = nullptr;
#endif
  return {
      {{.name = "simple",
        .description =
            "One parallel loop over the elements of C, which Kokkos divides among the threads.",
        .takes_block = false},
       simple},
      {{.name = "one-team",
        .description = "A single team walks over C, one block after another, with a thread for "
                       "each element of the block.",
        .one_team = true},
       one_team},
      {{.name = "naive",
        .description = "A team for each block of C and a thread for each element, which reads "
                       "its row of A and its column of B from global memory."},
       naive},
      {{.name = "tiled",
        .description = "As naive, but the team first copies tiles of A and B into scratch, where "
                       "a whole row or column of threads uses each number."},
       tiled},
      {{.name = "registers",
        .description = "Register tiling: a thread keeps 4 x 4 accumulators in registers, so that "
                       "each number it reads from scratch is used four times."},
       registers},
      {{.name = "pipelined",
        .description = "As registers, with 8 x 8 accumulators, vectorised loads and double "
                       "buffering: the next tiles are loaded while these are multiplied."},
       pipelined},
      {{.name = "tensor-core",
        .description = "Tiles in scratch as before, multiplied by each warp's mma.sync instruction "
                       "on the FP64 tensor cores.",
        .backends = {Backend::cuda},
        .missing = "use the cuda preset, for a GPU of compute capability 8.0 or later"},
       tensor_core},
      {{.name = "tuned",
        .description = "The library's tile engine, which keeps a tile of C in registers: tensor "
                       "cores fed from scratch on a GPU, SIMD over packed panels on a CPU."},
       tuned},
  };
}

Estimate estimate(const Request& request) {
  if (request.arguments.given("a")) return {};
  return estimate_for(request, generated_shape(request.arguments),
                      request.precision.value_or(Precision::f64));
}

PhaseWork work(const Request& request, const Problem& problem, const Answer& /*answer*/) {
  return estimate_for(request, problem, problem.precision).work;
}

}  // namespace

Estimate estimate_for(const Request& request, const Shape& shape, Precision precision) {
  probe_of(request, shape);
  // Doubles, so that an absurd size can be refused before it overflows.
  const double element_bytes = precision == Precision::f32 ? sizeof(float) : sizeof(double);
  const double input = element_bytes * (1.0 * shape.rows + 1.0 * shape.cols) * shape.depth;
  const double output = element_bytes * shape.rows * shape.cols;
  const Work whole{.flops = 2.0 * shape.rows * shape.cols * shape.depth, .bytes = input + output};

  constexpr double check_vectors = 4;  // of doubles, along each edge
  const double checks =
      check_vectors * sizeof(double) * (1.0 * shape.rows + shape.cols + shape.depth) +
      (request.verify_full ? output : 0);
  Estimate estimate{.work = {{"kernel", whole}, {"total", whole}},
                    .footprint = {.host_bytes = whole.bytes + checks}};
  if (request.backend == Backend::cuda) {
    estimate.work["upload"] = {.bytes = input};
    estimate.work["download"] = {.bytes = output};
    estimate.footprint.device_bytes = whole.bytes;
    estimate.footprint.optional_device_bytes = emulation_bytes(request, precision, input);
  }
  return estimate;
}

std::unique_ptr<Workload> workload(const Variants& more) {
  const Description description{.name = "matmul",
                                .title = "Matrix product C = A B",
                                .options = with_matrix_options(own_options()),
                                .size_option = "size",
                                .phases = {"upload", "kernel", "download"},
                                .main_phase = "kernel",
                                .rate = RateKind::flops,
                                .two_dimensional_blocks = true,
                                .awkward_inputs = inputs_to_verify()};
  return make_workload({.description = description,
                        .variants = ladder(),
                        .estimate = estimate,
                        .read_problem = read_problem,
                        .check = check,
                        .compare = compare,
                        .describe = describe,
                        .write_output = write_output,
                        .work = work},
                       more);
}

}  // namespace penta::matmul_workload
