#include "bench/plans/entry_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace penta {
namespace {

constexpr std::array every_backend = {Backend::serial, Backend::openmp, Backend::cuda};
constexpr int most_threads = 512;  // Kokkos's limit
constexpr int last_doubling = 256;

/// The key of a plan that takes the place of this option, if there is one.
std::string own_key(const Workload& workload, const Option& option) {
  static const std::map<std::string, std::string> keys = {{"variant", "variants"},
                                                          {"backend", "backends"},
                                                          {"block", "blocks"},
                                                          {"threads", "threads"},
                                                          {"repeat", "repetitions"}};
  if (option.kind == OptionKind::output_file) return "keep";
  if (option.name == workload.description().size_option) return "sizes";
  const auto found = keys.find(option.name);
  return found == keys.end() ? "" : found->second;
}

Option option_named(const Workload& workload, const std::string& name) {
  std::vector<std::string> names;
  for (const Option& option : all_options(workload)) {
    if (option.name == name) return option;
    if (own_key(workload, option).empty()) names.push_back(option.name);
  }
  throw InputError(fmt::format("{} has no option '{}'; it has {}", workload.description().name,
                               name, fmt::join(names, ", ")));
}

/// Checks an option by itself. How it goes with the others is checked case by case.
void check_texts(Option option, const std::vector<std::string>& texts) {
  option.needs.clear();
  option.excludes.clear();
  [[maybe_unused]] const Arguments checked({option}, {{option.name, texts}});
}

void find_input(PlanValue& file, const std::filesystem::path& folder) {
  const std::filesystem::path path = (folder / file.text).lexically_normal();
  if (!std::filesystem::is_regular_file(path)) {
    throw InputError(
        fmt::format("there is no file {}; paths start from the plan's folder", path.string()));
  }
  file.text = path.string();
}

void check_option(const Workload& workload, const std::string& name, PlanValues& values,
                  const std::filesystem::path& folder) {
  const Option option = option_named(workload, name);
  if (const std::string key = own_key(workload, option); !key.empty()) {
    throw InputError(fmt::format("set '{}' with the key '{}', outside 'options'", name, key));
  }
  if (option.kind == OptionKind::flag) {
    if (values.size() != 1 || (values[0].text != "true" && values[0].text != "false")) {
      throw InputError(fmt::format("'{}' is true or false", name));
    }
    if (values[0].text == "false") values.clear();
    return;
  }
  std::vector<std::string> texts;
  for (PlanValue& value : values) {
    if (option.kind == OptionKind::input_file) find_input(value, folder);
    if (option.kind == OptionKind::choice) value.text = lower_case(value.text);
    texts.push_back(value.text);
  }
  check_texts(option, texts);
}

void check_keep(const Workload& workload, PlanValue& keep) {
  keep.text = lower_case(keep.text.starts_with('.') ? keep.text : "." + keep.text);
  const std::vector<std::string> kinds = option_named(workload, "out").choices;
  if (std::ranges::find(kinds, keep.text) == kinds.end()) {
    throw InputError(fmt::format("'keep' takes one of {}", fmt::join(kinds, ", ")));
  }
}

void check_variant(const Workload& workload, const std::string& name, const PlanEntry& entry) {
  const Variant& variant = find_variant(workload, name);
  const auto suits = [&](const PlanValue& backend) {
    return runs_on(variant, backend_named(backend.text));
  };
  if (std::ranges::none_of(entry.backends, suits)) {
    throw InputError(fmt::format("the variant '{}' runs on none of this entry's back ends", name));
  }
}

/// Reads a block as a variant that every binary has would.
void check_block(const Workload& workload, const std::string& block) {
  for (const Variant& variant : workload.variants()) {
    if (variant.role != Role::rung || !variant.takes_block) continue;
    static_cast<void>(parse_request(workload, {{"variant", {variant.name}}, {"block", {block}}}));
    return;
  }
}

void check_limited_phases(const Description& description, std::map<std::string, double>& limits) {
  if (const auto main = limits.extract("")) limits[description.main_phase] = main.mapped();
  for (const auto& [phase, limit] : limits) {
    if (phase == "total" || std::ranges::count(description.phases, phase) > 0) continue;
    throw InputError(fmt::format("{} has no phase '{}' to limit; it has {} and total",
                                 description.name, phase, fmt::join(description.phases, ", ")));
  }
}

void fill_defaults(PlanEntry& entry) {
  if (entry.variants.empty()) entry.variants = {{"tuned", entry.line}};
  if (entry.threads.empty()) entry.threads = {{"all", entry.line}};
  if (entry.backends.empty()) {
    for (const Backend backend : every_backend) {
      entry.backends.push_back({std::string(name_of(backend)), entry.line});
    }
  }
  for (PlanValues* words : {&entry.variants, &entry.backends, &entry.blocks}) {
    for (PlanValue& word : *words) word.text = lower_case(word.text);
  }
  entry.workload.text = lower_case(entry.workload.text);
  entry.isa.text = lower_case(entry.isa.text);
}

}  // namespace

std::vector<ThreadCount> thread_counts(const std::string& word) {
  if (lower_case(word) == "all") return {{}};
  if (lower_case(word) == "doubling") {
    std::vector<ThreadCount> counts;
    for (int count = 1; count <= last_doubling; count *= 2) counts.push_back({count, true});
    counts.emplace_back();
    return counts;
  }
  const int count = parse_exactly<int>(word).value_or(0);
  if (count < 1 || count > most_threads) {
    throw InputError(fmt::format("threads are counts from 1 to {}, 'all' or 'doubling', not '{}'",
                                 most_threads, word));
  }
  return {{count}};
}

Backend backend_named(const std::string& name) {
  for (const Backend backend : every_backend) {
    if (name_of(backend) == name) return backend;
  }
  throw InputError(fmt::format("unknown back end '{}'; choose serial, openmp or cuda", name));
}

bool runs_on(const Variant& variant, Backend backend) {
  // A reference is sequential, so a plan times it once, among the one-core cases.
  if (variant.role == Role::reference) return backend == Backend::serial;
  return std::ranges::find(variant.backends, backend) != variant.backends.end();
}

PlanEntry check_entry(const Registry& registry, PlanEntry entry,
                      const std::filesystem::path& folder) {
  if (entry.workload.line == 0) {
    throw PlanError(entry.line, "no workload is named; add a line such as workload = \"matmul\"");
  }
  fill_defaults(entry);
  at_line(entry.workload.line, [&] { static_cast<void>(registry.find(entry.workload.text)); });
  const Workload& workload = *registry.find(entry.workload.text).workload;

  const auto check_each = [](const PlanValues& values, const auto& check) {
    for (const PlanValue& value : values) at_line(value.line, [&] { check(value.text); });
  };
  check_each(entry.backends, backend_named);
  check_each(entry.threads, thread_counts);
  check_each(entry.variants, [&](const auto& name) { check_variant(workload, name, entry); });
  check_each(entry.sizes, [&](const std::string& size) {
    check_texts(option_named(workload, workload.description().size_option), {size});
  });
  check_each(entry.blocks, [&](const std::string& block) { check_block(workload, block); });
  for (auto& option : entry.options) {
    for (PlanValues& values : option.second) {
      at_line(values.front().line, [&] { check_option(workload, option.first, values, folder); });
    }
  }
  for (auto* limits : {&entry.limits.min_rate, &entry.limits.max_seconds}) {
    at_line(entry.line, [&] { check_limited_phases(workload.description(), *limits); });
  }
  if (entry.keep.line != 0) at_line(entry.keep.line, [&] { check_keep(workload, entry.keep); });
  if (entry.isa.line != 0 && entry.isa.text != "avx2" && entry.isa.text != "avx512") {
    throw PlanError(entry.isa.line, R"('isa' is "avx2" or "avx512")");
  }
  return entry;
}

}  // namespace penta
