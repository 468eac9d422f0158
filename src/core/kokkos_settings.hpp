#pragma once

/// Kokkos's own variables and flags. They are read here, so that they mean the same with every
/// version, and so that the thread count and the GPU are known before Kokkos starts.

#include <optional>
#include <string>
#include <vector>

namespace penta {

struct KokkosSettings {
  std::optional<int> num_threads;
  std::optional<int> device_id;
  bool disable_warnings = true;  ///< they are mostly advice on binding, which Runtime takes care of
  bool print_configuration = false;
  bool tune_internals = false;
  bool tools_help = false;
  std::string tools_libs;
  std::string tools_args;
};

/// What the KOKKOS_* variables say. Throws InputError for a value that makes no sense.
KokkosSettings read_kokkos_settings();

/// The variables that are read here, and that Kokkos therefore need not see.
std::vector<std::string> kokkos_variables();

/// Takes `--kokkos-NAME[=VALUE]` by setting the variable KOKKOS_NAME, which a sweep's workers
/// inherit. Throws InputError for an unknown name or a missing value.
void apply_kokkos_flag(const std::string& flag);

/// The flags, with a line on each.
std::string kokkos_flags_help();

/// Which of `count` GPUs the variables choose, if they choose one. Throws InputError if it does
/// not exist. A random choice is written back to the environment, so that child processes keep it.
std::optional<int> choose_gpu(int count);

}  // namespace penta
