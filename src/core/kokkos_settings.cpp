#include "core/kokkos_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <numeric>
#include <random>
#include <sstream>
#include <string_view>

#include <penta/error.hpp>

#include "core/environment.hpp"
#include "core/text.hpp"

namespace penta {
namespace {

struct KokkosFlag {
  std::string_view name;         ///< after "--kokkos-"
  std::string_view placeholder;  ///< empty for a switch
  std::string_view help;
  std::string_view old_name = {};  ///< in Kokkos 3
};

constexpr std::array kokkos_flags{
    KokkosFlag{"num-threads", "N", "OpenMP threads, unless --threads is given", "threads"},
    KokkosFlag{"device-id", "N", "The GPU to use, as --device", "device"},
    KokkosFlag{"map-device-id-by", "random|mpi_rank", "How to choose the GPU otherwise"},
    KokkosFlag{"tools-libs", "FILE", "A Kokkos Tools library, such as a profiler", "tools-library"},
    KokkosFlag{"tools-args", "TEXT", "Arguments for that tool"},
    KokkosFlag{"tools-help", "", "Print that tool's help"},
    KokkosFlag{"print-configuration", "", "Print how Kokkos was built"},
    KokkosFlag{"disable-warnings", "", "On by default; =false shows Kokkos's warnings"},
    KokkosFlag{"tune-internals", "", "Let a tuning tool choose Kokkos's own parameters"}};

constexpr std::string_view flag_prefix = "--kokkos-";

/// Where launchers put a process's rank on its node.
constexpr std::array local_rank_variables{"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK",
                                          "MPI_LOCALRANKID", "SLURM_LOCALID", "PMI_LOCAL_RANK"};

std::string variable_of(const KokkosFlag& flag) {
  std::string name = "KOKKOS_";
  for (const char letter : flag.name) {
    name += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  }
  return name;
}

int parse_whole_number(const std::string& name, const std::string& text, int least) {
  const std::optional<int> number = parse_exactly<int>(text);
  if (number && *number >= least) return *number;
  throw InputError(fmt::format("{} must be a whole number from {}, not '{}'", name, least, text));
}

std::optional<int> number_variable(const std::string& name, int least) {
  const std::optional<std::string> text = environment_variable(name);
  if (!text) return {};
  return parse_whole_number(name, *text, least);
}

std::optional<bool> switch_variable(const std::string& name) {
  const std::optional<std::string> text = environment_variable(name);
  if (!text) return {};
  const std::string word = lower_case(*text);
  if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
  if (word == "0" || word == "false" || word == "no" || word == "off") return false;
  throw InputError(fmt::format("{} must be true or false, not '{}'", name, *text));
}

std::optional<std::string> device_mapping() {
  std::optional<std::string> mapping = environment_variable("KOKKOS_MAP_DEVICE_ID_BY");
  if (!mapping || mapping == "random" || mapping == "mpi_rank") return mapping;
  throw InputError(
      fmt::format("KOKKOS_MAP_DEVICE_ID_BY must be random or mpi_rank, not '{}'", *mapping));
}

int local_rank() {
  for (const char* name : local_rank_variables) {
    if (const std::optional<int> rank = number_variable(name, 0)) return *rank;
  }
  return 0;
}

int existing_gpu(int number, int count) {
  if (number < count) return number;
  throw InputError(fmt::format("there is no GPU {}: {} visible here, numbered from 0", number,
                               count == 1 ? "one is" : fmt::format("{} are", count)));
}

std::vector<int> listed_gpus(const std::string& list, int count) {
  std::vector<int> gpus;
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');) {
    gpus.push_back(
        existing_gpu(parse_whole_number("each of KOKKOS_VISIBLE_DEVICES", item, 0), count));
  }
  return gpus;
}

}  // namespace

KokkosSettings read_kokkos_settings() {
  device_mapping();
  const std::string old_tools_libs = environment_variable("KOKKOS_PROFILE_LIBRARY").value_or("");
  return {.num_threads = number_variable("KOKKOS_NUM_THREADS", 1),
          .device_id = number_variable("KOKKOS_DEVICE_ID", 0),
          .disable_warnings = switch_variable("KOKKOS_DISABLE_WARNINGS").value_or(true),
          .print_configuration = switch_variable("KOKKOS_PRINT_CONFIGURATION").value_or(false),
          .tune_internals = switch_variable("KOKKOS_TUNE_INTERNALS").value_or(false),
          .tools_help = switch_variable("KOKKOS_TOOLS_HELP").value_or(false),
          .tools_libs = environment_variable("KOKKOS_TOOLS_LIBS").value_or(old_tools_libs),
          .tools_args = environment_variable("KOKKOS_TOOLS_ARGS").value_or("")};
}

std::vector<std::string> kokkos_variables() {
  std::vector<std::string> names{"KOKKOS_PROFILE_LIBRARY", "KOKKOS_VISIBLE_DEVICES"};
  for (const KokkosFlag& flag : kokkos_flags) names.push_back(variable_of(flag));
  return names;
}

void apply_kokkos_flag(const std::string& flag) {
  const std::size_t equals = flag.find('=');
  const std::string typed = flag.substr(0, equals);
  const std::string name = lower_case(typed.substr(flag_prefix.size()));
  const auto known = std::ranges::find_if(kokkos_flags, [&](const KokkosFlag& candidate) {
    return !name.empty() && (name == candidate.name || name == candidate.old_name);
  });
  if (known == kokkos_flags.end()) {
    throw InputError(fmt::format("unknown flag {}; see `penta --kokkos-help`", typed));
  }
  std::string value = equals == std::string::npos ? "" : flag.substr(equals + 1);
  if (value.empty() && !known->placeholder.empty()) {
    throw InputError(fmt::format("{0} needs a value, as in {0}={1}", typed, known->placeholder));
  }
  if (value.empty()) value = "true";
  setenv(variable_of(*known).c_str(), value.c_str(), 1);
}

std::string kokkos_flags_help() {
  std::string help =
      "Kokkos's flags. Each sets a variable: --kokkos-num-threads is KOKKOS_NUM_THREADS.\n\n";
  for (const KokkosFlag& flag : kokkos_flags) {
    const std::string usage = fmt::format("{}{}{}{}", flag_prefix, flag.name,
                                          flag.placeholder.empty() ? "" : "=", flag.placeholder);
    help += fmt::format("  {:<43}{}\n", usage, flag.help);
  }
  return help;
}

std::optional<int> choose_gpu(int count) {
  const std::optional<std::string> list = environment_variable("KOKKOS_VISIBLE_DEVICES");
  const std::optional<std::string> mapping = device_mapping();
  const std::optional<int> id = read_kokkos_settings().device_id;
  if (count == 0 || (!list && !mapping && !id)) return {};

  std::vector<int> gpus(count);
  std::iota(gpus.begin(), gpus.end(), 0);
  if (list) gpus = listed_gpus(*list, count);
  const auto choices = static_cast<int>(gpus.size());
  if (id) return gpus[existing_gpu(*id, choices)];
  if (mapping != "random") return gpus[mapping ? local_rank() % choices : 0];
  const auto drawn = std::random_device()() % gpus.size();
  setenv("KOKKOS_DEVICE_ID", std::to_string(drawn).c_str(), 1);
  return gpus[drawn];
}

}  // namespace penta
