/// `penta report`: results folders into a document. `penta exercise`: a sweep, and then that.

#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <set>
#include <utility>

#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "document/notes.hpp"
#include "document/publish.hpp"
#include "document/table_text.hpp"
#include "io/files.hpp"

namespace penta::cli {
namespace {

std::vector<Option> document_options(const std::string& default_format) {
  return {
      {.name = "format",
       .kind = OptionKind::choice,
       .help = "A document to write beside report.md, through pandoc",
       .default_value = default_format,
       .choices = {"md", "html", "pdf", "docx"},
       .repeatable = true},
      {.name = "title", .help = "The title, in place of the report's own"},
      {.name = "author", .help = "The name under the title"},
      {.name = "notes",
       .kind = OptionKind::input_file,
       .help = "A text file of your own, which becomes the chapter Notes"},
      flag_option("force", "Replace files that penta did not write, or that were edited since")};
}

report::Options read_document_options(const Arguments& arguments) {
  const auto line = [&](const std::string& name) {
    if (!arguments.given(name)) return std::string();
    report::require_text(arguments.text(name), "--" + name);
    return report::on_one_line(arguments.text(name));
  };
  report::Options options;
  options.title = line("title");
  options.author = line("author");
  if (arguments.given("notes")) {
    const std::string& file = arguments.text("notes");
    const std::string text = read_file(file == "-" ? "/dev/stdin" : file, report::most_notes_bytes);
    report::require_text(text, file);
    options.notes = report::parse_notes(text);
  }
  return options;
}

void print_report_summary(const report::Report& made) {
  for (const report::Content& content : made.document.contents()) {
    const auto* table = std::get_if<report::Table>(&content);
    if (table != nullptr && table->name == "summary") fmt::print("{}\n", to_plain_text(*table));
  }
}

report::Destination destination_of(const Arguments& arguments, const std::filesystem::path& out) {
  return {.folder = out,
          .formats = arguments.texts("format"),
          .force = arguments.given("force"),
          .input = arguments.given("notes") ? arguments.text("notes") : ""};
}

int write_report(const Invocation& invocation, const std::vector<std::filesystem::path>& folders,
                 const std::filesystem::path& out, const report::Options& options) {
  const report::Report made =
      report::make_report(invocation.registry, load_results(folders), options);
  const report::Published published =
      publish(made.front, made.document, destination_of(invocation.arguments, out));

  print_report_summary(made);
  for (const std::filesystem::path& document : published.documents)
    fmt::print("wrote {}\n", document.string());
  print_warnings(made.warnings);
  print_warnings(published.warnings);
  for (const std::string& error : published.document_errors)
    fmt::print(stderr, "penta: {}\n", error);
  return published.document_errors.empty() ? exit_success : exit_resource;
}

std::filesystem::path out_folder(const Arguments& arguments, std::filesystem::path by_default) {
  if (!arguments.given("out")) return by_default;
  std::filesystem::path out = arguments.text("out");
  if (out.empty() || (exists(out) && !is_directory(out))) {
    throw InputError(fmt::format("--out must name a folder, and '{}' is not one", out.string()));
  }
  return out;
}

int run_report(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::filesystem::path out = out_folder(arguments, invocation.operands.front());
  report::Options options = read_document_options(arguments);
  options.workloads = listed_words(arguments, "workload");
  if (arguments.given("exercise")) options.exercise = arguments.text("exercise");
  options.newest_only = arguments.given("newest");
  return write_report(invocation, {invocation.operands.begin(), invocation.operands.end()}, out,
                      options);
}

/// Those of `penta sweep` that `penta exercise` passes on.
std::vector<Option> effort_options() {
  static const std::set<std::string> names{"backend",    "threads",     "time-limit", "rounds",
                                           "extra-time", "repetitions", "machine"};
  std::vector<Option> options = sweep_command().options;
  std::erase_if(options, [](const Option& option) { return !names.contains(option.name); });
  return options;
}

int run_exercise(const Invocation& invocation) {
  report::Options options = read_document_options(invocation.arguments);
  options.exercise =
      report::find_exercise(invocation.registry, invocation.operands.front()).exercise.plan;
  const std::filesystem::path out = out_folder(invocation.arguments, "results/" + options.exercise);
  require_publishable(destination_of(invocation.arguments, out));

  OptionTexts texts{{"out", {out.string()}}};
  for (const Option& option : effort_options()) {
    if (invocation.texts.contains(option.name))
      texts[option.name] = invocation.texts.at(option.name);
  }
  const Subcommand sweep = sweep_command();
  const int swept =
      sweep.run({invocation.registry, {options.exercise}, texts, Arguments(sweep.options, texts)});
  // A failed case still leaves results to show, but a signal asks for an end.
  if (swept > exit_failed_check) return swept;
  return std::max(swept, write_report(invocation, {out}, out, options));
}

}  // namespace

Subcommand report_command() {
  std::vector<Option> options = document_options("md");
  options.insert(
      options.end(),
      {{.name = "out", .help = "The folder to write into, in place of the first DIR"},
       {.name = "workload", .help = "Only these workloads: matmul,gpr", .repeatable = true},
       {.name = "exercise", .help = "Answer this exercise, from results that hold other plans too"},
       flag_option("newest",
                   "Keep only the latest result of a case that several builds or nodes measured")});
  return {.name = "report",
          .summary = "Turn the results of sweeps into report.md, CSV tables and figures",
          .operands = {{.name = "DIR",
                        .help = "A sweep's folder; several are merged",
                        .repeatable = true}},
          .options = std::move(options),
          .run = run_report};
}

Subcommand exercise_command() {
  std::vector<Option> options = document_options("pdf");
  options.push_back(
      {.name = "out", .help = "The folder for results and report, in place of results/NAME"});
  for (Option& option : effort_options()) options.push_back(std::move(option));
  return {.name = "exercise",
          .summary = "Measure one of the course exercises, and write the report that answers it",
          .operands = {{.name = "NAME", .help = "An exercise; `penta list` shows them"}},
          .options = std::move(options),
          .run = run_exercise};
}

}  // namespace penta::cli
