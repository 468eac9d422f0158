/// CLI11 splits the command line into texts and prints the help. Arguments checks the texts, so
/// that a plan and a command line get the same messages.

#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <vector>

#include <penta/error.hpp>

#include "cli/subcommand.hpp"
#include "core/backend.hpp"
#include "core/build_facts.hpp"
#include "core/kokkos_settings.hpp"
#include "core/text.hpp"

namespace penta::cli {
namespace {

std::string placeholder_for(const Option& option) {
  if (option.kind == OptionKind::integer) return "N";
  if (option.kind == OptionKind::real) return "X";
  if (option.kind == OptionKind::choice) return fmt::format("{}", fmt::join(option.choices, "|"));
  return option.kind == OptionKind::text ? "TEXT" : "FILE";
}

std::string help_for(const Option& option) {
  if (option.default_value.empty()) return option.help;
  return fmt::format("{} (default {})", option.help, option.default_value);
}

/// `--device` holds for the whole process, so every command takes it. The help's footer shows it.
void declare_device(CLI::App& parser) {
  const auto choose = [](const std::string& text) {
    const Option device{.name = "device", .kind = OptionKind::integer, .min = 0, .max = 1024};
    const Arguments arguments({device}, {{"device", {text}}});
    if (built_backends().back() != Backend::cuda) {
      throw InputError("--device chooses a GPU, and this penta has no CUDA; build the cuda preset");
    }
    apply_kokkos_flag(fmt::format("--kokkos-device-id={}", arguments.integer("device")));
  };
  parser.add_option_function<std::string>("--device", choose)->group("");
}

/// Applies the `--kokkos-*` flags, wherever they stand, and returns the other arguments.
std::vector<const char*> without_kokkos_flags(int argc, const char* const* argv) {
  std::vector<const char*> others;
  bool only_operands = false;
  for (int i = 0; i < argc; ++i) {
    const std::string word = argv[i];
    only_operands = only_operands || word == "--";
    if (only_operands || !word.starts_with("--kokkos-") || word == "--kokkos-help") {
      others.push_back(argv[i]);
    } else {
      apply_kokkos_flag(word);
    }
  }
  return others;
}

void declare(CLI::App& app, const Subcommand& command) {
  CLI::App* parser = app.add_subcommand(command.name, command.summary)->group(command.group);
  declare_device(*parser);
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
  const std::vector<const char*> words = without_kokkos_flags(argc, argv);
  if (std::ranges::count(words, std::string("--kokkos-help")) > 0) {
    fmt::print("{}", kokkos_flags_help());
    return exit_success;
  }
  if (read_kokkos_settings().tools_help) {
    const Runtime runtime(1);  // Kokkos prints the tool's help as it starts
    return exit_success;
  }

  const std::vector<Subcommand> commands = subcommands(registry);
  CLI::App app("Pentathlon: hand-written numerical workloads on Kokkos", "penta");
  app.ignore_case()->require_subcommand(0, 1);
  app.footer("Every command takes --device N, to choose the GPU, and the flags of --kokkos-help.");
  declare_device(app);
  app.set_version_flag("--version", [] {
    return fmt::format("penta {} (commit {})", build_facts().version, build_facts().commit);
  });
  for (const Subcommand& command : commands) declare(app, command);

  std::string help = "penta --help";
  if (words.size() > 1 && words[1][0] != '-') {
    help = fmt::format("penta {} --help", command_named(commands, words[1]).name);
  }
  try {
    app.parse(static_cast<int>(words.size()), words.data());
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
