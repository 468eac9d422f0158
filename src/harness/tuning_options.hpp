#pragma once

/// What the workloads that call the tile engine share.

#include <algorithm>
#include <vector>

#include <penta/tuning.hpp>

#include "core/gpu.hpp"
#include "core/memory.hpp"
#include "harness/request.hpp"

namespace penta {

/// A workload's own options, followed by `--inner-kernel`, `--tile` and `--exact-products`.
inline std::vector<Option> with_tuning_options(std::vector<Option> options) {
  options.push_back({.name = "inner-kernel",
                     .kind = OptionKind::choice,
                     .help = "The micro-kernel of the tuned variants",
                     .default_value = "best",
                     .choices = {"best", "portable", "avx2", "avx512"}});
  options.push_back({.name = "tile",
                     .kind = OptionKind::choice,
                     .help = "The GPU tile of the tuned variants; small fits 40 KiB of scratch",
                     .default_value = "best",
                     .choices = {"best", "small"}});
  options.push_back(flag_option(
      "exact-products", "Never emulate FP32 or FP64 on a GPU's low-precision tensor cores"));
  return options;
}

inline Tuning tuning_of(const Request& request, bool one_team = false) {
  const std::string& kernel = request.arguments.text("inner-kernel");
  Tuning tuning{.one_team = one_team, .exact_products = request.arguments.given("exact-products")};
  if (kernel == "portable") tuning.inner_kernel = InnerKernel::portable;
  if (kernel == "avx2") tuning.inner_kernel = InnerKernel::avx2;
  if (kernel == "avx512") tuning.inner_kernel = InnerKernel::avx512;
  if (request.arguments.text("tile") == "small") tuning.tile = Tile::small;
  return tuning;
}

/// The GPU memory for the packed operands of an emulated product, and in f64 for the residues of
/// its tiles. The operands themselves take `input` bytes.
inline double emulation_bytes(const Request& request, Precision precision, double input) {
  if (request.backend != Backend::cuda || request.variant != "tuned" ||
      request.arguments.given("exact-products")) {
    return 0;
  }
  constexpr double gib = 1 << 30;
  return precision == Precision::f32 ? std::min(input, gib)
                                     : std::min(1.75 * input + gib / 8, 4 * gib);
}

/// Without that memory the library would go native by itself, but the summary would not know.
inline Tuning tuning_within(const Request& request, const Footprint& memory) {
  Tuning tuning = tuning_of(request);
  tuning.exact_products |=
      memory.optional_device_bytes > 0 &&
      memory.device_bytes + memory.optional_device_bytes > available_gpu_bytes();
  return tuning;
}

/// The engine's launch, for the summary. Its team size is the only legal `--block`.
inline Launch launch_of(const Request& request, const LaunchShape& shape) {
  return {.block = choose_legal_block(request, {{.rows = 1, .cols = shape.team_size}}),
          .grid_cols = shape.teams,
          .kernel = shape.kernel,
          .method = shape.method};
}

}  // namespace penta
