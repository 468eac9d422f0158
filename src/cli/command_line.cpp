/// CLI11 splits the command line into texts and prints the help. Arguments checks the texts, so
/// that a plan and a command line get the same messages.

#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include <penta/error.hpp>

#include "cli/subcommand.hpp"
#include "core/build_facts.hpp"
#include "core/text.hpp"

namespace penta::cli {
namespace {

std::string placeholder_for(const Option& option) {
  switch (option.kind) {
    case OptionKind::integer:
      return "N";
    case OptionKind::real:
      return "X";
    case OptionKind::choice:
      return fmt::format("{}", fmt::join(option.choices, "|"));
    case OptionKind::input_file:
    case OptionKind::output_file:
      return "FILE";
    default:
      return "TEXT";
  }
}

std::string help_for(const Option& option) {
  if (option.default_value.empty()) return option.help;
  return fmt::format("{} (default {})", option.help, option.default_value);
}

void declare(CLI::App& app, const Subcommand& command) {
  CLI::App* parser = app.add_subcommand(command.name, command.summary)->group(command.group);
  for (const Operand& operand : command.operands) {
    CLI::Option* declared = parser->add_option(operand.name)->description(operand.help)->required();
    if (operand.repeatable) declared->expected(1, -1)->allow_extra_args();
  }
  for (const Option& option : command.options) {
    const std::string name = "--" + option.name;
    if (option.kind == OptionKind::flag) {
      parser->add_flag(name)->description(option.help);
    } else {
      parser->add_option(name)
          ->description(help_for(option))
          ->option_text(placeholder_for(option))
          ->take_all();
    }
  }
}

Invocation gather(const Registry& registry, const Subcommand& command, const CLI::App& parser) {
  std::vector<std::string> operands;
  for (const Operand& operand : command.operands) {
    const auto& typed = parser.get_option(operand.name)->results();
    operands.insert(operands.end(), typed.begin(), typed.end());
  }
  OptionTexts texts;
  for (const Option& option : command.options) {
    const auto& typed = parser.get_option("--" + option.name)->results();
    if (typed.empty()) continue;
    if (option.kind == OptionKind::flag) {
      texts[option.name] = {typed.back()};
    } else if (typed.back().starts_with("--")) {
      throw InputError(fmt::format("--{} needs a value before {}", option.name, typed.back()));
    } else {
      texts[option.name] = typed;
    }
  }
  return {registry, operands, texts, Arguments(command.options, texts)};
}

const Subcommand& command_named(const std::vector<Subcommand>& commands, const std::string& name) {
  const auto found = std::ranges::find(commands, lower_case(name), &Subcommand::name);
  if (found != commands.end()) return *found;
  std::vector<std::string> names;
  for (const Subcommand& command : commands) {
    if (!command.group.empty()) names.push_back(command.name);
  }
  throw InputError(
      fmt::format("unknown command '{}'; there are {}", name, join_words(names, "and")));
}

}  // namespace

int run_command_line(const Registry& registry, int argc, const char* const* argv) {
  const std::vector<Subcommand> commands = subcommands(registry);
  CLI::App app("Pentathlon: hand-written numerical workloads on Kokkos", "penta");
  app.ignore_case()->require_subcommand(0, 1);
  app.set_version_flag("--version", [] {
    return fmt::format("penta {} (commit {})", build_facts().version, build_facts().commit);
  });
  for (const Subcommand& command : commands) declare(app, command);

  std::string help = "penta --help";
  if (argc > 1 && argv[1][0] != '-') {
    help = fmt::format("penta {} --help", command_named(commands, argv[1]).name);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see `{}`", error.what(), help));
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return exit_usage;
  }
  const CLI::App& parser = *app.get_subcommands().front();
  const Subcommand& command = command_named(commands, parser.get_name());
  return command.run(gather(registry, command, parser));
}

}  // namespace penta::cli
