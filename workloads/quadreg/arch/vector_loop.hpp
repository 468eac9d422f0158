#pragma once

#include <cstdint>

#include "workloads/quadreg/arch/lanes.hpp"
#include "workloads/quadreg/basis.hpp"

namespace penta::quadreg {

/// A core's prefetcher follows several stretches of an array at once, and so keeps more cache lines
/// on their way than it would for one. It stops at every page, so the loop asks ahead as well.
inline constexpr int stretches = 4;
inline constexpr std::uintptr_t lead_bytes = 1024;
inline constexpr int rows_per_turn = 16;
inline constexpr int rows_per_run = 512;

/// Calls `visit(x, y, live)` for each vector of pairs, and `after_run()` after about rows_per_run
/// of them and at the end. The last vector is padded with the centres, where t and u are zero;
/// `live` is 0 in those lanes and 1 in all others.
template <class Real, class Visit, class AfterRun>
[[gnu::always_inline]] inline void for_each_vector(const Real* x, const Real* y, std::int64_t rows,
                                                   const Basis& basis, const Visit& visit,
                                                   const AfterRun& after_run) {
  const auto load_ahead = [](const Real* at) {
    __builtin_prefetch(
        reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(at) + lead_bytes));
    return Lanes::load(at);
  };
  const auto visit_rows = [&](std::int64_t first, std::int64_t count) {
    for (std::int64_t row = first; row < first + count; row += Lanes::size) {
      visit(load_ahead(x + row), load_ahead(y + row), Lanes(1.0));
    }
  };

  constexpr int step = rows_per_run / stretches;
  const std::int64_t stretch = rows / rows_per_run * step;
  for (std::int64_t run = 0; run < stretch; run += step) {
    for (std::int64_t turn = run; turn < run + step; turn += rows_per_turn) {
      for (int k = 0; k < stretches; ++k) visit_rows(k * stretch + turn, rows_per_turn);
    }
    after_run();
  }

  const std::int64_t row = rows - rows % Lanes::size;
  visit_rows(stretches * stretch, row - stretches * stretch);
  if (const std::int64_t left = rows - row; left > 0) {
    constexpr double ones[] = {1, 1, 1, 1};
    visit(Lanes::load(x + row, left, basis.x.center), Lanes::load(y + row, left, basis.y.center),
          Lanes::load(ones, left, 0));
  }
  after_run();
}

}  // namespace penta::quadreg
