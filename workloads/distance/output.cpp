#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "core/text.hpp"
#include "harness/outcome.hpp"
#include "workloads/distance/problem.hpp"

namespace penta::distance {
namespace {

template <class T>
void show_point(const std::string& name, const HostArray<T>& stored, std::int64_t offset,
                Summary& summary) {
  std::vector<double> values(stored.begin(), stored.end());
  for (double& value : values) value += static_cast<double>(offset);
  summary.params[name] = values;
  summary.remarks.lines.emplace_back(name + " values", fmt::to_string(fmt::join(values, " ")));
}

}  // namespace

Summary describe(const Request& request, const Problem& problem, const Answer& answer) {
  const std::string element(problem.holds<std::int32_t>() ? "int32" : name_of(problem.precision));
  Summary summary;
  summary.params = {{"size", problem.size}, {"element", element}};
  summary.result = {{"distance", answer.distance},
                    {"sequential_distance", answer.sequential_distance},
                    {"sequential_seconds", answer.sequential_seconds}};
  // As text, since it can be too long for a JSON reader's numbers.
  if (answer.exact_square) summary.result["exact_square"] = fmt::format("{}", *answer.exact_square);

  summary.remarks = problem.remarks;
  auto& lines = summary.remarks.lines;
  lines.emplace_back("dimensions", fmt::format("{}, of {}", problem.size, element));
  if (request.arguments.given("print")) {
    const auto show = [&](const auto& points) {
      show_point("p", points.p, points.offset, summary);
      show_point("q", points.q, points.offset, summary);
    };
    std::visit(show, problem.points);
  }
  lines.emplace_back("distance", fmt::format("{}", answer.distance));
  lines.emplace_back("sequential", fmt::format("{}, in {} on the host", answer.sequential_distance,
                                               format_seconds(answer.sequential_seconds)));
  return summary;
}

}  // namespace penta::distance
