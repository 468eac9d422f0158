#pragma once

#include <filesystem>
#include <iterator>
#include <nlohmann/json.hpp>
#include <random>

#include "harness/workload.hpp"

namespace penta::test {

/// What release 0.1.0 stored for format1/plan.toml. The build copies it beside the tests.
inline std::filesystem::path format1_results() {
  return std::filesystem::canonical("/proc/self/exe").replace_filename("format1") / "results";
}

/// Removes a random member below `penta`, or gives it another value, often of the wrong type.
inline void edit_at_random(Json& file, std::mt19937& random) {
  static const Json values = Json::parse(R"([null, true, "0.01", "", 0, -1, 0.5, 1e300, [], {},
                                             [[]], {"a": 1}])");
  Json* parent = &file.at("penta");
  auto member = parent->begin();
  while (true) {
    member = std::next(parent->begin(), static_cast<std::ptrdiff_t>(random() % parent->size()));
    if (!member->is_structured() || member->empty() || random() % 4 == 0) break;
    parent = &*member;
  }
  if (random() % 4 == 0) {
    parent->erase(member);
  } else {
    *member = values[random() % values.size()];
  }
}

}  // namespace penta::test
