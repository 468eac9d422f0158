#include "bench/plans/planned_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/machine/json_fields.hpp"
#include "core/text.hpp"
#include "io/digest.hpp"
#include "io/wording.hpp"

namespace penta {

void Limits::tighten(const Limits& other) {
  for (const auto& [phase, rate] : other.min_rate)
    min_rate[phase] = std::max(min_rate[phase], rate);
  for (const auto& [phase, seconds] : other.max_seconds) {
    double& kept = max_seconds.try_emplace(phase, seconds).first->second;
    kept = std::min(kept, seconds);
  }
}

bool PlannedCase::has_tag(const std::string& tag) const {
  return std::ranges::find(tags, tag) != tags.end();
}

std::string PlannedCase::command() const {
  std::string line;
  for (const auto& [name, value] : environment) line += name + "=" + shell_word(value) + " ";
  line += "penta " + workload + " --variant " + variant;
  if (options.contains("backend")) line += " --backend " + backend;
  for (const auto& [name, texts] : options) {
    if (name == "variant" || name == "backend") continue;
    for (const std::string& text : texts) {
      line += " --" + name + (text == "true" ? "" : " " + shell_word(text));
    }
  }
  return keep.empty() ? line : line + " --out " + workload + keep;
}

std::string PlannedCase::label() const {
  std::string text = fmt::format("{} {} {}", workload, variant, backend);
  for (const auto& [name, texts] : options) {
    if (name == "variant" || name == "backend") continue;
    text += fmt::format(" {}={}", name, fmt::join(texts, ";"));
  }
  for (const auto& [name, value] : environment) text += fmt::format(" {}={}", name, value);
  return io::escaped(text);
}

std::string identify(const PlannedCase& planned) {
  std::string key = planned.workload + '\0' + planned.keep;
  for (const auto& [name, texts] : planned.options) {
    for (const std::string& text : texts) key += fmt::format("\n--{} {}", name, text);
  }
  for (const auto& [name, value] : planned.environment) key += fmt::format("\n{}={}", name, value);
  return fmt::format("{}-{}-{}-{}", planned.workload, planned.variant, planned.backend,
                     digest(key));
}

PENTA_JSON_FIELDS(PlannedCase, id, workload, variant, backend, threads, size, block, options, tags,
                  environment, keep)

void to_json(Json& json, const PlannedCase& planned) {
  json = fields_to_json(planned);
  if (!planned.limits.min_rate.empty()) json["min_rate"] = planned.limits.min_rate;
  if (!planned.limits.max_seconds.empty()) json["max_seconds"] = planned.limits.max_seconds;
}

void from_json(const Json& json, PlannedCase& planned) {
  read_fields(json, planned);
  planned.limits.min_rate = json.value("min_rate", std::map<std::string, double>());
  planned.limits.max_seconds = json.value("max_seconds", std::map<std::string, double>());
}

}  // namespace penta
