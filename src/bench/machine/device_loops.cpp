#include "bench/machine/device_loops.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>

#include "bench/machine/arch/tensor_core.hpp"
#include "core/gpu.hpp"
#include "core/host_array.hpp"
#include "core/memory.hpp"
#include "core/stopwatch.hpp"
#include "core/teams.hpp"

namespace penta::peaks {

using Exec = Kokkos::Cuda;

constexpr int tries = 6;
constexpr double mebibyte = 1024 * 1024;

/// Billions of `amount` a second in the best try. The first one also loads the kernel.
static double best_rate(double amount, const std::function<void()>& launch) {
  double best = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < tries; ++attempt) {
    Stopwatch stopwatch;
    fence();
    stopwatch.time("probe", launch);
    best = std::min(best, stopwatch.seconds().at("probe"));
  }
  return amount / best / 1e9;
}

template <class T>
struct FmaLoop {
  static constexpr int chains = 8;
  static constexpr int steps = 1 << 15;
  Array<T**, Exec> sums;
  T factor = 0.75;

  __device__ void operator()(const Team<Exec>& team) const {
    T chain[chains];
    for (int i = 0; i < chains; ++i) chain[i] = T(team.team_rank() + i);
#pragma unroll 64
    for (int step = 0; step < steps; ++step) {
      for (T& value : chain) value = value * factor + T(1);
    }
    T sum = 0;
    for (const T value : chain) sum += value;
    sums(team.league_rank(), team.team_rank()) = sum;
  }
};

template <class T>
double device_fma_rate(int count) {
  const FmaLoop<T> loop{allocate<T**, Exec>("penta::peaks::sums", count, max_block)};
  return best_rate(2.0 * FmaLoop<T>::chains * FmaLoop<T>::steps * max_block * count, [&] {
    Kokkos::parallel_for("penta::peaks::fma", teams(Exec{}, count, max_block), loop);
  });
}

template double device_fma_rate<float>(int);
template double device_fma_rate<double>(int);

#if PENTA_CUDA_ARCH >= 80

struct TensorLoop {
  static constexpr int chains = 4;
  static constexpr int steps = 1 << 13;
  Array<double**, Exec> sums;

  __device__ void operator()(const Team<Exec>& team) const {
    const double operand = 1.0 / (1 + team.team_rank());
    TensorTile tiles[chains] = {};
    for (int i = 0; i < chains; ++i) tiles[i].c[0] = i;
#pragma unroll 8
    for (int step = 0; step < steps; ++step) {
      for (TensorTile& tile : tiles) tile.multiply_add(operand, 1 - operand);
    }
    double sum = 0;
    for (const TensorTile& tile : tiles) sum += tile.c[0];
    sums(team.league_rank(), team.team_rank()) = sum;
  }
};

std::optional<double> tensor_rate(int count) {
  constexpr int warps = max_block / 32;
  const TensorLoop loop{allocate<double**, Exec>("penta::peaks::sums", count, max_block)};
  const double flops = 1.0 * TensorTile::flops * TensorLoop::chains * TensorLoop::steps;
  return best_rate(flops * warps * count, [&] {
    Kokkos::parallel_for("penta::peaks::tensor", teams(Exec{}, count, max_block), loop);
  });
}

#else

std::optional<double> tensor_rate(int /*count*/) { return {}; }

#endif

/// Each thread has several 16-byte loads under way before it stores any.
struct TeamCopy {
  static constexpr int loads = 8;
  const double2* from;
  double2* to;
  std::int64_t count;

  __device__ void operator()(const Team<Exec>& team) const {
    for (std::int64_t first = team.team_rank(); first < count; first += loads * max_block) {
      double2 values[loads];
      for (int i = 0; i < loads; ++i) values[i] = from[first + i * max_block];
      for (int i = 0; i < loads; ++i) to[first + i * max_block] = values[i];
    }
  }
};

/// The teams take tiles in turn. The sum is never negative, but the compiler cannot know that.
struct GridRead {
  static constexpr int loads = 8;
  static constexpr std::int64_t tile = std::int64_t{loads} * max_block;
  double2* values;
  std::int64_t tiles;

  __device__ void operator()(const Team<Exec>& team) const {
    double sum = 0;
    for (std::int64_t index = team.league_rank(); index < tiles; index += team.league_size()) {
      const double2* first = values + index * tile + team.team_rank();
      double2 loaded[loads];
      for (int i = 0; i < loads; ++i) loaded[i] = __ldg(first + i * max_block);
      for (const double2& pair : loaded) sum += pair.x + pair.y;
    }
    if (sum < 0) values->x = sum;
  }
};

/// Whole mebibytes: as many as wanted, where the GPU has room.
static Array<double*, Exec> device_buffer(double wanted_mebibytes) {
  const auto mebibytes = static_cast<std::int64_t>(
      std::clamp(available_gpu_bytes() / mebibyte / 4, 1.0, wanted_mebibytes));
  const auto buffer =
      allocate<double*, Exec>("penta::peaks::buffer", mebibytes * mebibyte / sizeof(double));
  cudaMemset(buffer.data(), 1, buffer.size() * sizeof(double));
  return buffer;
}

double team_copy_rate() {
  const auto buffer = device_buffer(256);
  const auto count = static_cast<std::int64_t>(buffer.size() / 4);
  auto* pairs = reinterpret_cast<double2*>(buffer.data());
  return best_rate(buffer.size() * sizeof(double), [&] {
    Kokkos::parallel_for("penta::peaks::copy", teams(Exec{}, 1, max_block),
                         TeamCopy{pairs, pairs + count, count});
  });
}

double device_copy_rate() {
  const auto buffer = device_buffer(4096);
  const std::size_t half = buffer.size() / 2;
  const Array<double*, Exec> from(buffer.data(), half);
  const Array<double*, Exec> to(buffer.data() + half, half);
  return best_rate(buffer.size() * sizeof(double), [&] { Kokkos::deep_copy(Exec{}, to, from); });
}

double device_read_rate(int multiprocessors) {
  const auto buffer = device_buffer(4096);
  const GridRead read{reinterpret_cast<double2*>(buffer.data()),
                      static_cast<std::int64_t>(buffer.size() / 2) / GridRead::tile};
  double best = 0;
  for (const int count : {multiprocessors, 2 * multiprocessors, static_cast<int>(read.tiles)}) {
    const double rate = best_rate(buffer.size() * sizeof(double), [&] {
      Kokkos::parallel_for("penta::peaks::read", teams(Exec{}, count, max_block), read);
    });
    best = std::max(best, rate);
  }
  return best;
}

double upload_rate() {
  const auto buffer = device_buffer(std::clamp(available_host_bytes() / mebibyte / 2, 1.0, 512.0));
  const std::size_t bytes = buffer.size() * sizeof(double);
  HostArray<double> host(buffer.size());
  std::memset(host.data(), 1, bytes);
  const Pinned pinned(Backend::cuda, host.data(), bytes);
  const HostSpan<double*> from(host.data(), host.size());
  return best_rate(bytes, [&] { Kokkos::deep_copy(Exec{}, buffer, from); });
}

}  // namespace penta::peaks
