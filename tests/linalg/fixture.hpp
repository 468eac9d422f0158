#pragma once

/// Every test runs on each built back end in each precision, under a name such as
/// On/Linalg.CholeskyIsAccurate/cuda_f64. The slowest ones have "Large" in their names.

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "tests/linalg/routines.hpp"

namespace penta::test {

/// 1, primes, and both sides of the CPU's tiles and panels (8, 24, 48, 96) and the GPU's.
inline constexpr std::array<Index, 24> edge_sizes{1,  2,  3,   7,   9,   17,  23,  25,
                                                  31, 32, 33,  47,  49,  63,  64,  65,
                                                  95, 97, 127, 128, 129, 193, 256, 263};

struct Setting {
  Layout layout;
  Tuning tuning;
};

std::string describe(const Setting& setting);

class Linalg : public testing::TestWithParam<std::tuple<Backend, Precision>> {
 protected:
  [[nodiscard]] static Backend backend() { return std::get<0>(GetParam()); }
  [[nodiscard]] static Precision precision() { return std::get<1>(GetParam()); }
  [[nodiscard]] static double epsilon();

  /// Ten times a reference's residual. One that was lucky counts as a quarter of a rounding.
  [[nodiscard]] static double limit_from(double reference);

  /// Each tuning that this back end can run here; the first is the default.
  [[nodiscard]] std::vector<Tuning> tunings() const;

  /// Every layout with the default tuning; and each other tuning with GPR's layout and another,
  /// which changes with `turn`.
  [[nodiscard]] std::vector<Setting> settings(Index turn) const;

  /// One of those, for a test whose cases are too many or too slow to try them all.
  [[nodiscard]] Setting next_setting();

  [[nodiscard]] Routines& run() const { return *routines_; }

 private:
  std::size_t settings_used_ = 0;
  std::unique_ptr<Routines> routines_ = routines_on(backend(), precision());
};

/// CUDA, if it is built.
std::vector<Backend> gpu_backends();

std::string name_of_case(const testing::TestParamInfo<Linalg::ParamType>& test);

}  // namespace penta::test
