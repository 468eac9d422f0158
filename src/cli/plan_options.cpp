#include "cli/plan_options.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>

#include <algorithm>

#include <penta/error.hpp>

#include "cli/subcommand.hpp"

namespace penta::cli {
namespace {

constexpr int usual_columns = 80;

Option effort_option(const std::string& name, const std::string& help) {
  return {.name = name,
          .kind = OptionKind::integer,
          .help = help,
          .max = most_repetitions,
          .positive = true};
}

Option list_option(const std::string& name, const std::string& help) {
  return {.name = name, .help = help, .repeatable = true};
}

}  // namespace

std::vector<Option> plan_options(const std::string& rounds_help) {
  return {list_option("workload", "Only these workloads: matmul,gpr"),
          list_option("backend", "Only these back ends: serial,openmp"),
          list_option("tag", "Only the entries with one of these tags"),
          list_option("threads", "Thread counts for every openmp case: 1,2,8, all or doubling"),
          {.name = "time-limit",
           .kind = OptionKind::real,
           .help = "Skip a case if one run takes more seconds than this",
           .max = 1e6,
           .positive = true},
          effort_option("rounds", rounds_help),
          effort_option("repetitions", "Repetitions of each case in each round"),
          {.name = "cache",
           .kind = OptionKind::choice,
           .help = "Whether the caches are emptied before every run of the main phase",
           .choices = {"cold", "warm"}}};
}

Selection selection_of(const Arguments& arguments) {
  Selection selection;
  selection.workloads = listed_words(arguments, "workload");
  selection.backends = listed_words(arguments, "backend");
  selection.tags = listed_words(arguments, "tag");
  selection.threads = listed_words(arguments, "threads");
  if (arguments.given("time-limit")) selection.time_limit = arguments.real("time-limit");
  if (arguments.given("rounds")) selection.rounds = arguments.integer("rounds");
  if (arguments.given("repetitions")) selection.repetitions = arguments.integer("repetitions");
  if (arguments.given("cache")) selection.cold_cache = arguments.text("cache") == "cold";
  return selection;
}

void require_a_folder(const std::filesystem::path& out) {
  if (exists(out) && !is_directory(out)) {
    throw InputError(fmt::format("--out takes a folder, and {} is a file", out.string()));
  }
}

void require_a_runnable_case(const Plan& plan) {
  if (std::ranges::any_of(plan.tasks, &std::string::empty, &Task::obstacle)) return;
  throw InputError(
      fmt::format("no case of '{}' can run: {}", plan.name, plan.tasks.front().obstacle));
}

int terminal_columns(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : usual_columns;
}

}  // namespace penta::cli
