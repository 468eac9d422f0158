#include "harness/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <penta/error.hpp>

#include "core/text.hpp"
#include "core/threads.hpp"
#include "harness/workload.hpp"

namespace penta {
namespace {

constexpr int max_repeat = 1000000;

/// In the order of the enumeration.
constexpr std::array product_method_names{"native", "tf32-split", "fp16-split", "int8-residues"};

bool is_built(Backend backend) { return std::ranges::count(built_backends(), backend) > 0; }

std::vector<std::string> variant_names(const Workload& workload) {
  std::vector<std::string> names;
  for (const Variant& variant : workload.variants()) names.push_back(variant.name);
  return names;
}

Backend built_backend_named(const std::string& name) {
  for (const Backend backend : built_backends()) {
    if (name_of(backend) == name) return backend;
  }
  throw InputError(fmt::format(
      "the {0} back end is not built into this penta, which has {1}; build the {0} preset", name,
      join_words(names_of(built_backends()), "and")));
}

Backend choose_backend(const Variant& variant, const Arguments& arguments) {
  std::optional<Backend> asked;
  if (arguments.given("backend")) asked = built_backend_named(arguments.text("backend"));
  if (!variant.missing.empty()) {
    throw InputError(fmt::format("the variant {} is not built into this penta: {}", variant.name,
                                 variant.missing));
  }
  const std::vector<Backend> usable = usable_backends(variant);
  // The reference is a loop on the host, whichever back end it is compared with.
  if (variant.role == Role::reference) return usable.front();
  if (!asked && !usable.empty()) return usable.back();
  if (asked && std::ranges::count(usable, *asked) > 0) return *asked;
  throw InputError(fmt::format(
      "the variant {} runs on {}, {}", variant.name, join_words(names_of(variant.backends)),
      asked ? fmt::format("not on {}", name_of(*asked)) : "which this penta was built without"));
}

std::optional<int> choose_threads(const Arguments& arguments) {
  if (!arguments.given("threads")) return {};
  const auto threads = static_cast<int>(arguments.integer("threads"));
  if (threads > 1 && !is_built(Backend::openmp)) {
    throw InputError("--threads needs the openmp back end, which is not built into this penta");
  }
  return threads;
}

/// Zero for anything but a whole number.
std::int64_t block_edge(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return parse_exactly<std::int64_t>(text).value_or(0);
}

Block parse_block(const std::string& text, bool two_dimensional) {
  const std::size_t cross = two_dimensional ? text.find_first_of("xX") : std::string::npos;
  const std::int64_t cols = block_edge(cross == std::string::npos ? text : text.substr(cross + 1));
  const std::int64_t rows = two_dimensional ? block_edge(text.substr(0, cross)) : 1;
  if (rows < 1 || cols < 1) {
    throw InputError(fmt::format("--block must be {}a whole number above zero, not '{}'",
                                 two_dimensional ? "RxC, such as 16x16, or " : "", text));
  }
  if (cols > max_block / rows) {
    throw InputError(fmt::format("--block {} is too large: a team has at most {} threads",
                                 two_dimensional ? fmt::format("{}x{}", rows, cols) : text,
                                 max_block));
  }
  return {static_cast<int>(rows), static_cast<int>(cols)};
}

}  // namespace

std::string name_of(ProductMethod method) {
  return product_method_names.at(static_cast<std::size_t>(method));
}

ProductMethod product_method_named(const std::string& name) {
  const auto* found = std::ranges::find(product_method_names, name);
  if (found == product_method_names.end()) throw InputError("unknown method '" + name + "'");
  return static_cast<ProductMethod>(found - product_method_names.begin());
}

std::string name_of(Block block, bool two_dimensional) {
  return two_dimensional ? fmt::format("{}x{}", block.rows, block.cols)
                         : std::to_string(block.size());
}

Block choose_block(const Request& request, Block default_block, int limit) {
  const Block block = request.block.value_or(default_block);
  if (block.size() <= limit) return block;
  throw InputError(fmt::format("--block {} is too large: a team of {} has at most {} threads",
                               name_of(block, request.two_dimensional_blocks), request.variant,
                               limit));
}

Block choose_legal_block(const Request& request, const std::vector<Block>& legal) {
  if (!request.block) return legal.front();
  std::vector<std::string> names;
  for (const Block block : legal) {
    if (block.size() == request.block->size()) return block;
    names.push_back(name_of(block, request.two_dimensional_blocks));
  }
  throw InputError(fmt::format("the variant {} on {} takes --block {}, not {}", request.variant,
                               name_of(request.backend), join_words(names),
                               name_of(*request.block, request.two_dimensional_blocks)));
}

const Variant& find_variant(const Workload& workload, const std::string& name) {
  const auto found = std::ranges::find(workload.variants(), lower_case(name), &Variant::name);
  if (found != workload.variants().end()) return *found;
  throw InputError(fmt::format("unknown variant '{}'; {} has {}", name, workload.description().name,
                               join_words(variant_names(workload), "and")));
}

std::vector<Backend> usable_backends(const Variant& variant) {
  if (!variant.missing.empty()) return {};
  std::vector<Backend> usable = built_backends();
  if (variant.role == Role::reference) return {usable.front()};
  std::erase_if(
      usable, [&](Backend backend) { return std::ranges::count(variant.backends, backend) == 0; });
  return usable;
}

std::vector<Option> all_options(const Workload& workload) {
  const Description& description = workload.description();
  std::vector<Option> options = {
      {.name = "backend",
       .kind = OptionKind::choice,
       .help = "Where it runs; by default the fastest one built",
       .choices = {"serial", "openmp", "cuda"}},
      {.name = "threads",
       .kind = OptionKind::integer,
       .help = "OpenMP threads; by default OMP_NUM_THREADS, or one for each CPU",
       .max = static_cast<double>(thread_limit()),
       .positive = true},
      {.name = "variant", .help = join_words(variant_names(workload)), .default_value = "tuned"},
      {.name = "block",
       .help = description.two_dimensional_blocks
                   ? "Threads a team, as RxC or one edge; on the host, a team's share of the work"
                   : "Threads a team; on the host, a team's share of the work"},
      {.name = "precision",
       .kind = OptionKind::choice,
       .help = "By default f64; outside gpr, a .npy file keeps its own",
       .choices = {"f32", "f64"}},
      {.name = "seed",
       .kind = OptionKind::integer,
       .help = "Picks the generated input, which is the same on every back end",
       .default_value = "1",
       .min = 0},
      {.name = "repeat",
       .kind = OptionKind::integer,
       .help = "Timed runs after a warm-up",
       .default_value = "1",
       .max = max_repeat,
       .positive = true},
      {.name = "verify",
       .kind = OptionKind::choice,
       .help = "Every run checks itself; full also compares with the variant reference",
       .default_value = "quick",
       .choices = {"quick", "full"}},
  };
  options.insert(options.end(), description.options.begin(), description.options.end());
  return options;
}

Request reference_request(Request request, const Variant& reference) {
  request.backend = usable_backends(reference).front();
  request.variant = reference.name;
  request.variant_info = reference;
  request.block.reset();
  return request;
}

Request parse_request(const Workload& workload, const OptionTexts& texts) {
  const Arguments arguments(all_options(workload), texts);
  const Variant& variant = find_variant(workload, arguments.text("variant"));
  Request request{.backend = choose_backend(variant, arguments),
                  .threads = choose_threads(arguments),
                  .variant = variant.name,
                  .seed = static_cast<std::uint64_t>(arguments.integer("seed")),
                  .repeat = static_cast<int>(arguments.integer("repeat")),
                  .verify_full = arguments.text("verify") == "full",
                  .arguments = arguments,
                  .two_dimensional_blocks = workload.description().two_dimensional_blocks,
                  .variant_info = variant};
  if (arguments.given("precision")) {
    request.precision = arguments.text("precision") == "f32" ? Precision::f32 : Precision::f64;
  }
  if (arguments.given("block")) {
    request.block = parse_block(arguments.text("block"), request.two_dimensional_blocks);
    if (!variant.takes_block) {
      throw InputError(fmt::format("the variant {} takes no --block", variant.name));
    }
  }
  return request;
}

}  // namespace penta
