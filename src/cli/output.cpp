#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace penta::cli {

Option json_option() {
  return {.name = "json",
          .kind = OptionKind::flag,
          .help = "Print one JSON object in place of the readable text"};
}

void print_json(const Json& json) {
  // A file's name need not be UTF-8, but JSON must.
  fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_columns(const std::vector<TextRow>& rows, std::size_t left) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const TextRow& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += i < left ? fmt::format("  {:<{}}", row[i], widths[i])
                       : fmt::format("  {:>{}}", row[i], widths[i]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print("{}\n", line);
  }
}

std::string format_rate(double rate) {
  return rate < 99.95 ? fmt::format("{:#.3g}", rate) : fmt::format("{:.0f}", rate);
}

}  // namespace penta::cli
