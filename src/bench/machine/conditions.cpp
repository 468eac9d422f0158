#include "bench/machine/conditions.hpp"

#include <algorithm>
#include <stdexcept>

#include "bench/machine/json_fields.hpp"

namespace penta {

PENTA_JSON_FIELDS(Conditions, cpu_waits, steal, load, core_probe, gpu_clock_mhz, gpu_throttle,
                  gpu_processes, watts, disturbance, slow_core)

void to_json(Json& json, const Conditions& conditions) {
  json = fields_to_json(conditions);
  const Json unset = fields_to_json(Conditions());
  for (const auto& [key, value] : unset.items()) {
    if (json.at(key) == value) json.erase(key);
  }
}

void from_json(const Json& json, Conditions& conditions) {
  read_present_fields(json, conditions);
  const auto is_negative = [](double share) { return share < 0; };
  if (conditions.steal < 0 || std::ranges::any_of(conditions.cpu_waits, is_negative)) {
    throw std::runtime_error("a share of the time is negative");
  }
}

}  // namespace penta
