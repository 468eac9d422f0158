#pragma once

#include <cstdint>

#include "workloads/quadreg/arch/lanes.hpp"
#include "workloads/quadreg/basis.hpp"

namespace penta::quadreg {

/// Calls `visit(x, y, live)` for each vector of pairs. The last is padded with the centres, where
/// t and u are zero; `live` is 0 in those lanes and 1 in all others.
template <class Real, class Visit>
[[gnu::always_inline]] inline void sweep(const Real* x, const Real* y, std::int64_t rows,
                                         const Basis& basis, const Visit& visit) {
  // The processor's own prefetcher stops at every page, and falls behind a loop that computes.
  constexpr std::uintptr_t lead_bytes = 2048;
  const auto prefetch = [](const Real* at) {
    __builtin_prefetch(
        reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(at) + lead_bytes));
  };

  std::int64_t row = 0;
  for (; row + Lanes::size <= rows; row += Lanes::size) {
    prefetch(x + row);
    prefetch(y + row);
    visit(Lanes::load(x + row), Lanes::load(y + row), Lanes(1.0));
  }
  if (const std::int64_t left = rows - row; left > 0) {
    constexpr double ones[] = {1, 1, 1, 1};
    visit(Lanes::load(x + row, left, basis.x.center), Lanes::load(y + row, left, basis.y.center),
          Lanes::load(ones, left, 0));
  }
}

}  // namespace penta::quadreg
