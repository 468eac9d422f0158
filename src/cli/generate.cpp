/// `penta generate`: a workload's built-in data set, written as a file.

#include <fmt/format.h>

#include <penta/error.hpp>

#include "cli/subcommand.hpp"
#include "core/text.hpp"

namespace penta::cli {
namespace {

int write_data_set(const DataSet& set, const Arguments& arguments) {
  if (!arguments.given("out")) throw InputError("generate needs --out, the file to write");
  set.write(arguments.text("out"), arguments.given("size") ? arguments.integer("size") : set.rows);
  return exit_success;
}

}  // namespace

Subcommand generate_command(const Registry& registry) {
  std::vector<DataSet> sets;
  std::vector<std::string> names;
  for (const Registration& entry : registry.entries) {
    for (const DataSet& set : entry.workload->description().data_sets) {
      sets.push_back(set);
      names.push_back(set.name);
    }
  }
  const auto run = [sets, names](const Invocation& invocation) {
    const std::string& name = invocation.operands.front();
    for (const DataSet& set : sets) {
      if (set.name == lower_case(name)) return write_data_set(set, invocation.arguments);
    }
    throw InputError(fmt::format("unknown data set '{}'; use {}", name, join_words(names)));
  };
  return {.name = "generate",
          .summary = "Write a built-in data set to a file",
          .operands = {{.name = "NAME", .help = join_words(names)}},
          .options = {{.name = "out", .kind = OptionKind::output_file, .help = "The file to write"},
                      {.name = "size",
                       .kind = OptionKind::integer,
                       .help = "Its number of rows; by default that of the whole set",
                       .positive = true}},
          .run = run};
}

}  // namespace penta::cli
