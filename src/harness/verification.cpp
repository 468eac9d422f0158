#include "harness/verification.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <sstream>
#include <utility>

#include <penta/error.hpp>

#include "harness/timing.hpp"

namespace penta {
namespace {

using Values = std::vector<std::string>;

/// One thread, odd shapes, common ones and the largest. An empty text is the variant's own block.
Values blocks_to_try(const Description& description, const Variant& variant) {
  if (!variant.takes_block) return {""};
  if (description.two_dimensional_blocks) {
    return {"", "1x1", "3x5", "16x16", "32x8", "31x33", "1x1024"};
  }
  return {"", "1", "7", "33", "64", "128", "256", "1024"};
}

/// Each trial once for each value of an option, unless it has a value already.
void vary(std::vector<Trial>& trials, const std::string& option, const Values& values) {
  if (trials.front().options.contains(option)) return;
  std::vector<Trial> varied;
  for (const Trial& trial : trials) {
    for (const std::string& value : values) {
      varied.push_back(trial);
      if (!value.empty()) varied.back().options[option] = {value};
    }
  }
  trials = std::move(varied);
}

void add_options(OptionTexts& options, const std::string& line) {
  std::istringstream words(line);
  std::string name;
  for (std::string word; words >> word;) {
    if (word.starts_with("--")) {
      name = word.substr(2);
      options[name] = {"true"};
    } else {
      options[name] = {word};
    }
  }
}

}  // namespace

std::vector<std::string> awkward_inputs(const Workload& workload) {
  const Description& description = workload.description();
  if (!description.awkward_inputs.empty()) return description.awkward_inputs;
  std::vector<std::string> inputs;
  for (const int size : {1, 2, 3, 31, 32, 33, 257, 1023, 1025, 4099, 100003}) {
    inputs.push_back(fmt::format("--{} {}", description.size_option, size));
  }
  return inputs;
}

std::vector<Trial> plan_trials(const Workload& workload, const OptionTexts& chosen,
                               const std::string& input) {
  const Variant& variant = find_variant(workload, parse_request(workload, chosen).variant);
  std::vector<Trial> trials = {{.options = chosen}};
  add_options(trials.front().options, input + " --verify full");
  Values backends;
  for (const Backend backend : usable_backends(variant)) backends.emplace_back(name_of(backend));
  vary(trials, "backend", backends);
  vary(trials, "precision", {"f64", "f32"});
  vary(trials, "block", blocks_to_try(workload.description(), variant));
  // With a seed each, the right answer is never what the trial before has left in memory.
  std::int64_t seed = 0;
  for (Trial& trial : trials) trial.options["seed"] = {std::to_string(++seed)};
  return trials;
}

void run_trial(const Workload& workload, Trial& trial) {
  std::unique_ptr<Case> prepared;
  try {
    const Request request = parse_request(workload, trial.options);
    static_cast<void>(workload.estimate(request));
    prepared = workload.prepare(request);
    time_run(*prepared);
    time_run(*prepared);  // this one shows a kernel that adds to its last answer
    const Check check = worst_of(prepared->check());
    trial.message = check.text();
    trial.status = check.inconclusive ? Trial::Status::inconclusive : Trial::Status::passed;
    if (!check.passed()) trial.status = Trial::Status::failed;
  } catch (const InputError& error) {
    // These inputs are sound, so an error while running, such as a bad pivot, is the variant's.
    trial.status = prepared ? Trial::Status::failed : Trial::Status::refused;
    trial.message = error.what();
  }
}

std::string command_of(const Workload& workload, const Trial& trial) {
  std::string command = "penta " + workload.description().name;
  for (const auto& [name, values] : trial.options) {
    command += " --" + name + (values.front() == "true" ? "" : " " + values.front());
  }
  return command;
}

}  // namespace penta
