#include "bench/plans/plan_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>

#include "core/text.hpp"

namespace penta {
namespace {

constexpr double least_seconds = 1e-6;
constexpr double most_seconds = 1e6;
constexpr double least_limit = 1e-9;
constexpr double most_limit = 1e12;
constexpr std::size_t most_tags = 100;

/// Every entry holds a copy of the plan's defaults, so the file's size does not bound them.
constexpr std::size_t most_values = 1'000'000;

int line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

PlanValue scalar(const toml::node& node, std::string_view key) {
  const int line = line_of(node);
  if (const auto* text = node.as_string()) return {text->get(), line};
  if (const auto* whole = node.as_integer()) return {std::to_string(whole->get()), line};
  if (const auto* real = node.as_floating_point()) return {fmt::format("{}", real->get()), line};
  if (const auto* truth = node.as_boolean()) return {truth->get() ? "true" : "false", line};
  throw PlanError(line, fmt::format("'{}' takes a word or a number here", key));
}

/// A lone value stands for a list of one.
std::vector<const toml::node*> elements(const toml::node& node, std::string_view key) {
  const toml::array* array = node.as_array();
  if (array == nullptr) return {&node};
  if (array->empty()) {
    throw PlanError(line_of(node), fmt::format("'{}' is empty; fill it or leave it out", key));
  }
  std::vector<const toml::node*> nodes;
  for (const toml::node& element : *array) nodes.push_back(&element);
  return nodes;
}

PlanValues list(const toml::node& node, std::string_view key) {
  PlanValues values;
  for (const toml::node* element : elements(node, key)) values.push_back(scalar(*element, key));
  return values;
}

double number(const toml::node& node, std::string_view key, double least, double most) {
  const double value = node.is_number() ? node.value_or(0.0) : 0.0;
  if (value >= least && value <= most) return value;
  throw PlanError(line_of(node), fmt::format("'{}' takes a number from {} to {}, without quotes",
                                             key, least, most));
}

const toml::table& table(const toml::node& node, std::string_view key) {
  if (const toml::table* found = node.as_table()) return *found;
  throw PlanError(line_of(node), fmt::format("write '{0}' as {0} = {{ name = value }}", key));
}

/// Names are taken in any letter case, and with '_' for '-'.
std::string dashed(std::string_view name) {
  std::string word = lower_case(name);
  std::ranges::replace(word, '_', '-');
  return word;
}

/// A key may also lack its plural's 's', or have one too many.
std::string stem_of(std::string_view key) {
  std::string word = dashed(key);
  if (word.ends_with('s')) word.pop_back();
  return word;
}

/// TOML refuses a key that is given twice, but not one that is spelled in two ways.
void refuse_repeats(const toml::table& keys, std::string (*spell)(std::string_view)) {
  std::set<std::string> seen;
  for (const auto& [key, node] : keys) {
    if (!seen.insert(spell(key.str())).second) {
      throw PlanError(line_of(node), fmt::format("'{}' is given twice", key.str()));
    }
  }
}

void read_options(PlanEntry& entry, const toml::node& node, std::string_view key) {
  refuse_repeats(table(node, key), dashed);
  for (const auto& [name, value] : table(node, key)) {
    std::vector<PlanValues> alternatives;
    for (const toml::node* element : elements(value, name.str())) {
      alternatives.push_back(list(*element, name.str()));
    }
    entry.options[dashed(name.str())] = alternatives;
  }
}

void read_environment(PlanEntry& entry, const toml::node& node, std::string_view key) {
  for (const auto& [variable, value] : table(node, key)) {
    const std::string name(variable.str());
    const auto is_legal = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (name.empty() || !std::ranges::all_of(name, is_legal)) {
      throw PlanError(line_of(value), fmt::format("'{}' cannot name a variable", name));
    }
    entry.environment[name] = scalar(value, name).text;
  }
}

void read_tags(PlanEntry& entry, const toml::node& node, std::string_view key) {
  entry.tags = list(node, key);
  if (entry.tags.size() > most_tags) {
    throw PlanError(line_of(node), fmt::format("an entry can have up to {} tags", most_tags));
  }
}

void read_cache(PlanEntry& entry, const toml::node& node, std::string_view key) {
  const std::string word = lower_case(scalar(node, key).text);
  if (word != "cold" && word != "warm") {
    throw PlanError(line_of(node), R"('cache' is "cold" or "warm")");
  }
  entry.policy.cold_cache = word == "cold";
}

using Reader = std::function<void(PlanEntry&, const toml::node&, std::string_view)>;

template <class Value>
Reader into(Value PlanEntry::*member, Value (*read)(const toml::node&, std::string_view)) {
  return [=](PlanEntry& entry, const toml::node& node, std::string_view key) {
    entry.*member = read(node, key);
  };
}

Reader into(double TimingPolicy::*member) {
  return [member](PlanEntry& entry, const toml::node& node, std::string_view key) {
    entry.policy.*member = number(node, key, least_seconds, most_seconds);
  };
}

Reader into(int TimingPolicy::*member) {
  return [member](PlanEntry& entry, const toml::node& node, std::string_view key) {
    const double count = number(node, key, 1, most_repetitions);
    if (!node.is_integer()) {
      throw PlanError(line_of(node), fmt::format("'{}' takes a whole number", key));
    }
    entry.policy.*member = static_cast<int>(count);
  };
}

/// A number for the main phase, or a table of them by phase.
Reader into(std::map<std::string, double> Limits::*member) {
  return [member](PlanEntry& entry, const toml::node& node, std::string_view key) {
    std::map<std::string, double>& limits = entry.limits.*member;
    limits.clear();
    if (!node.is_table()) {
      limits[""] = number(node, key, least_limit, most_limit);
      return;
    }
    for (const auto& [phase, value] : *node.as_table()) {
      limits[lower_case(phase.str())] = number(value, key, least_limit, most_limit);
    }
  };
}

void read_key(PlanEntry& entry, std::string_view key, const toml::node& node) {
  static const std::vector<std::pair<std::string_view, Reader>> readers = {
      {"workload", into(&PlanEntry::workload, scalar)},
      {"variants", into(&PlanEntry::variants, list)},
      {"backends", into(&PlanEntry::backends, list)},
      {"sizes", into(&PlanEntry::sizes, list)},
      {"blocks", into(&PlanEntry::blocks, list)},
      {"threads", into(&PlanEntry::threads, list)},
      {"options", read_options},
      {"environment", read_environment},
      {"tags", read_tags},
      {"keep", into(&PlanEntry::keep, scalar)},
      {"isa", into(&PlanEntry::isa, scalar)},
      {"cache", read_cache},
      {"rounds", into(&TimingPolicy::rounds)},
      {"repetitions", into(&TimingPolicy::repetitions)},
      {"min_time", into(&TimingPolicy::min_time)},
      {"time_limit", into(&TimingPolicy::time_limit)},
      {"min_rate", into(&Limits::min_rate)},
      {"max_seconds", into(&Limits::max_seconds)},
  };
  std::vector<std::string_view> keys;
  for (const auto& [name, read] : readers) {
    if (stem_of(name) == stem_of(key)) {
      read(entry, node, key);
      return;
    }
    keys.push_back(name);
  }
  throw PlanError(line_of(node),
                  fmt::format("unknown key '{}'; an [[entry]] takes {}, and a workload's own "
                              "flags go into options = {{ name = value }}",
                              key, fmt::join(keys, ", ")));
}

std::size_t count_values(const PlanEntry& entry) {
  std::size_t count = entry.variants.size() + entry.backends.size() + entry.sizes.size() +
                      entry.blocks.size() + entry.threads.size() + entry.tags.size() +
                      entry.environment.size() + entry.limits.min_rate.size() +
                      entry.limits.max_seconds.size();
  for (const auto& [name, alternatives] : entry.options) {
    for (const PlanValues& values : alternatives) count += values.size();
  }
  return count;
}

toml::table parse_toml(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw PlanError(1, "this is a UTF-16 or binary file; save the plan as UTF-8 text");
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw PlanError(static_cast<int>(error.source().begin.line),
                    fmt::format("{}\nA plan is TOML, with words in straight quotes and lists in "
                                "brackets: blocks = [\"16x16\", \"32x32\"]",
                                error.description()));
  }
}

}  // namespace

std::vector<PlanEntry> parse_plan(std::string_view text) {
  const toml::table plan = parse_toml(text);
  refuse_repeats(plan, stem_of);
  PlanEntry defaults;
  defaults.line = 1;
  const toml::node* listed = nullptr;
  for (const auto& [key, node] : plan) {
    if (dashed(key.str()) == "entry") {
      listed = &node;
    } else {
      read_key(defaults, key.str(), node);
    }
  }

  if (listed == nullptr) return {defaults};
  if (!listed->is_array_of_tables()) {
    throw PlanError(line_of(*listed), "start each entry with [[entry]], in double brackets");
  }
  std::vector<PlanEntry> entries;
  std::size_t values = 0;
  for (const toml::node& node : *listed->as_array()) {
    PlanEntry& entry = entries.emplace_back(defaults);
    entry.line = line_of(node);
    refuse_repeats(*node.as_table(), stem_of);
    for (const auto& [key, value] : *node.as_table()) read_key(entry, key.str(), value);
    values += count_values(entry);
    if (values > most_values) {
      throw PlanError(entry.line,
                      fmt::format("the entries up to this one list more than {} values; "
                                  "split the plan",
                                  most_values));
    }
  }
  return entries;
}

}  // namespace penta
