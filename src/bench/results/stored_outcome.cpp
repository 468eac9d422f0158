#include "bench/results/stored_outcome.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace penta {
namespace {

constexpr double largest_count = 1 << 15;  // the product of two still fits an int
constexpr double largest_amount = 1e30;

double number_within(const Json& json, double least, double most) {
  const double value = json.is_number() ? json.get<double>() : least - 1;
  if (value >= least && value <= most) return value;
  throw std::runtime_error(fmt::format("expected a number from {} to {}", least, most));
}

int count_in(const Json& json) { return static_cast<int>(number_within(json, 1, largest_count)); }
double amount_in(const Json& json) { return number_within(json, 0, largest_amount); }

/// Sorts the members of `params` or `result` by their kind.
void read_values(const Json& object, NamedValues& values) {
  for (const auto& [name, whole] : object.get_ref<const Json::object_t&>()) {
    const Json& value = whole.is_array() && !whole.empty() ? whole.front() : whole;
    if (value.is_number()) values.numbers[name] = value.get<double>();
    if (value.is_string()) values.texts[name] = value.get<std::string>();
  }
}

}  // namespace

StoredOutcome outcome_of(const Json& json) {
  StoredOutcome outcome;
  const Json& params = json.at("params");
  outcome.threads = count_in(params.at("threads"));
  params.at("precision").get_to(outcome.precision);
  outcome.library = params.value("library", "");
  read_values(params, outcome.params);
  read_values(json.at("result"), outcome.result);
  if (json.contains("launch")) {
    const Json& block = json.at("launch").at("block");
    const Json& grid = json.at("launch").at("grid");
    outcome.block = Block{count_in(block.at(0)), count_in(block.at(1))};
    outcome.grid_rows = amount_in(grid.at(0));
    outcome.grid_cols = amount_in(grid.at(1));
    outcome.kernel = json.at("launch").value("kernel", "");
    outcome.method = product_method_named(json.at("launch").at("method"));
  }
  for (const auto& [phase, counts] : json.at("work").get_ref<const Json::object_t&>()) {
    outcome.work[phase] = {amount_in(counts.at("flops")), amount_in(counts.at("bytes")),
                           amount_in(counts.at("items"))};
  }
  // JSON has null for an error that is not finite.
  if (const Json& error = json.at("check").at("error"); !error.is_null()) {
    outcome.check_error = error.get<double>();
  }
  const auto seconds = json.at("seconds").get<PhaseSeconds>();
  for (const auto& [phase, rate] : json.at("rate").get<std::map<std::string, double>>()) {
    if (!seconds.contains(phase)) throw std::runtime_error("a rate has no time");
  }
  json.at("warnings").get_to(outcome.warnings);
  if (json.contains("summary")) {
    json.at("summary").at("text").get_to(outcome.summary);
    outcome.summary_repeat = count_in(json.at("summary").at("repeat"));
  }
  return outcome;
}

std::vector<PhaseSeconds> repetitions_of(const Json& json) {
  std::vector<PhaseSeconds> repetitions;
  for (const Json& run : json.at("runs").get_ref<const Json::array_t&>()) {
    PhaseSeconds& seconds = repetitions.emplace_back();
    for (const auto& [phase, time] : run.get_ref<const Json::object_t&>()) {
      seconds[phase] = amount_in(time);
    }
    if (!seconds.contains("total")) throw std::runtime_error("a repetition has no total");
  }
  if (repetitions.empty()) throw std::runtime_error("it has no repetitions");
  return repetitions;
}

}  // namespace penta
