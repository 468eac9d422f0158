#include "core/stopwatch.hpp"

#include <chrono>

#include "core/backend.hpp"
#include "core/region.hpp"

namespace penta {

void Stopwatch::time(const std::string& phase, const std::function<void()>& step) {
  const Region region(phase);
  const auto start = std::chrono::steady_clock::now();
  step();
  fence();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  seconds_[phase] += elapsed.count();
}

}  // namespace penta
