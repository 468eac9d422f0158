#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace penta {

enum class Backend { serial, openmp, cuda };

std::string_view name_of(Backend backend);

/// The back ends in this binary, slowest first. Needs neither a Runtime nor a GPU.
std::vector<Backend> built_backends();

std::vector<std::string> names_of(const std::vector<Backend>& backends);

/// Starts Kokkos, and stops it again. A process has one, once. Throws ResourceError where Kokkos
/// would abort: with no GPU, or with one that this binary was not compiled for.
class Runtime {
 public:
  explicit Runtime(std::optional<int> threads = {});
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
};

/// Waits for all queued kernels and copies. Does nothing without a Runtime.
void fence();

/// The threads of a host back end, or the multiprocessors of the GPU. Needs a Runtime.
int processor_count(Backend backend);

}  // namespace penta
