#pragma once

/// Kernels that do nothing but keep one part of a GPU busy. Each returns its best rate, in Gflop/s
/// or GB/s, over `count` teams of 1024 threads. They exist only in a build with CUDA.

#include <optional>

namespace penta::peaks {

template <class T>
double device_fma_rate(int count);

/// Nothing on a GPU without FP64 tensor cores.
std::optional<double> tensor_rate(int count);

/// Bytes read plus bytes written.
double team_copy_rate();
double device_copy_rate();

/// Reading alone is faster than copying, as the bus never turns round.
double device_read_rate(int multiprocessors);

double upload_rate();

}  // namespace penta::peaks
