/// `penta report`: results folders into a document.

#include "report/report.hpp"

#include <fmt/format.h>

#include "cli/subcommand.hpp"
#include "document/table_text.hpp"

namespace penta::cli {
namespace {

void print_report_summary(const report::Report& made) {
  for (const report::Content& content : made.document.contents()) {
    const auto* table = std::get_if<report::Table>(&content);
    if (table != nullptr && table->name == "summary") fmt::print("{}\n", to_plain_text(*table));
  }
}

int run_report(const Invocation& invocation) {
  const std::vector<std::filesystem::path> folders(invocation.operands.begin(),
                                                   invocation.operands.end());
  const Arguments& arguments = invocation.arguments;
  const std::filesystem::path out =
      arguments.given("out") ? arguments.text("out") : invocation.operands.front();
  if (out.empty() || (exists(out) && !is_directory(out) && arguments.given("out"))) {
    throw InputError(fmt::format("--out must name a folder, and '{}' is not one", out.string()));
  }
  const report::Report made = report::make_report(invocation.registry, load_results(folders));
  print_report_summary(made);
  const report::Published published = report::publish(made, out, arguments.texts("format"));

  for (const std::filesystem::path& document : published.documents)
    fmt::print("wrote {}\n", document.string());
  std::fflush(stdout);
  for (const auto& warnings : {made.warnings, published.figure_faults}) {
    for (const std::string& warning : warnings) fmt::print(stderr, "penta: warning: {}\n", warning);
  }
  for (const std::string& fault : published.document_faults)
    fmt::print(stderr, "penta: {}\n", fault);
  return published.document_faults.empty() ? exit_success : exit_resource;
}

}  // namespace

Subcommand report_command() {
  return {
      .name = "report",
      .summary = "Turn the results of sweeps into report.md, CSV tables and figures",
      .operands = {{.name = "DIR",
                    .help = "A sweep's folder; several are merged",
                    .repeatable = true}},
      .options = {{.name = "out", .help = "The folder to write into, in place of the first DIR"},
                  {.name = "format",
                   .kind = OptionKind::choice,
                   .help = "A document to write beside report.md, through pandoc",
                   .default_value = "md",
                   .choices = {"md", "html", "pdf", "docx"},
                   .repeatable = true}},
      .run = run_report};
}

}  // namespace penta::cli
