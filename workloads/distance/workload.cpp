/// distance's options, its ladder, and its work and memory.

#include "harness/definition.hpp"
#include "harness/table_options.hpp"
#include "workloads/distance/solver.hpp"

namespace penta::distance {
namespace {

std::vector<Option> own_options() {
  return with_table_options(
      {{.name = "size",
        .kind = OptionKind::integer,
        .help = "The number of dimensions of two random points",
        .default_value = "16777216",
        .positive = true,
        .excludes = {"p", "q"}},
       {.name = "fill",
        .kind = OptionKind::choice,
        .help = "Their coordinates: integers from 0 to 99, or reals from -1 to 1",
        .default_value = "integers",
        .choices = {"integers", "reals"},
        .excludes = {"p", "q"}},
       {.name = "p",
        .kind = OptionKind::input_file,
        .help = "The first point, as .npy or text",
        .needs = {"q"}},
       {.name = "q", .kind = OptionKind::input_file, .help = "The second point", .needs = {"p"}},
       {.name = "by-position",
        .kind = OptionKind::flag,
        .help = "Pair the values in their order, whatever their names and empty lines",
        .needs = {"p"}},
       rounding_option("p"),
       flag_option("print", "Show both points")},
      "p");
}

/// Integers, and reals in each precision.
std::vector<std::string> inputs_to_verify() {
  return {"--size 1",
          "--size 33",
          "--size 1025",
          "--size 100003",
          "--size 1 --fill reals",
          "--size 3 --fill reals",
          "--size 31 --fill reals",
          "--size 256 --fill reals",
          "--size 1023 --fill reals",
          "--size 4099 --fill reals",
          "--size 100003 --fill reals"};
}

Variants ladder() {
  return {
      {{.name = "host-sum",
        .description = "One thread squares each difference. The squares are copied back, and one "
                       "host thread adds them up.",
        .stores_terms = true},
       host_sum},
      {{.name = "reduce",
        .description = "One parallel_reduce: each thread adds up its own squares, and Kokkos joins "
                       "the sums."},
       reduce},
      {{.name = "tuned",
        .description =
            "A few persistent teams stream through the arrays, with several 16-byte loads "
            "in flight on a GPU and with prefetched SIMD batches on a CPU. Each leaves one "
            "sum for the host."},
       tuned},
  };
}

PhaseWork work_of(double pairs, double element_bytes) {
  const Work all{.flops = 3 * pairs, .bytes = 2 * pairs * element_bytes, .items = pairs};
  return {{"upload", {.bytes = all.bytes, .items = pairs}}, {"kernel", all}, {"total", all}};
}

PhaseWork work(const Request& /*request*/, const Problem& problem, const Answer& /*answer*/) {
  return work_of(static_cast<double>(problem.size), problem.holds<double>() ? 8 : 4);
}

Footprint memory_for(const Request& request, const PhaseWork& work) {
  const Work& all = work.at("total");
  const double terms = request.variant_info.stores_terms ? 8 * all.items : 0;
  // A printed value takes 16 bytes as JSON and up to 25 as text, and each is copied a few times.
  const double printed = request.arguments.given("print") ? 2 * 160 * all.items : 0;
  return {.host_bytes = terms + printed,
          .device_bytes = request.backend == Backend::cuda ? all.bytes + terms : 0};
}

}  // namespace

Footprint working_memory(const Request& request, const Problem& problem) {
  return memory_for(request, work(request, problem, {}));
}

Estimate estimate(const Request& request) {
  const Arguments& arguments = request.arguments;
  const double pairs = arguments.given("p") ? 0 : static_cast<double>(arguments.integer("size"));
  const bool doubles = arguments.text("fill") == "reals" && request.precision != Precision::f32;
  Estimate estimate{.work = work_of(pairs, doubles ? sizeof(double) : sizeof(std::int32_t))};
  estimate.footprint = memory_for(request, estimate.work);
  estimate.footprint.host_bytes += estimate.work.at("total").bytes;
  return estimate;
}

std::unique_ptr<Workload> workload(const Variants& more) {
  const Description description{.name = "distance",
                                .title = "Euclidean distance between two points in N dimensions",
                                .options = own_options(),
                                .size_option = "size",
                                .phases = {"upload", "kernel", "download", "host"},
                                .main_phase = "kernel",
                                .rate = RateKind::bytes,
                                .items = "pairs",
                                .awkward_inputs = inputs_to_verify()};
  return make_workload({.description = description,
                        .variants = ladder(),
                        .estimate = estimate,
                        .read_problem = read_problem,
                        .check = check,
                        .compare = compare,
                        .describe = describe,
                        .work = work},
                       more);
}

}  // namespace penta::distance
