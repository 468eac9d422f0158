#include "cli/output.hpp"

#include <fmt/format.h>

#include <cstdio>

#include <nlohmann/json.hpp>

namespace penta::cli {

Option json_option() {
  return flag_option("json", "Print one JSON object in place of the readable text");
}

void print_json(const Json& json) {
  // A file's name need not be UTF-8, but JSON must.
  fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_warnings(const std::vector<std::string>& warnings) {
  std::fflush(stdout);
  for (const std::string& warning : warnings) fmt::print(stderr, "penta: warning: {}\n", warning);
}

}  // namespace penta::cli
