#pragma once

#include <memory>
#include <optional>

#include "core/stopwatch.hpp"
#include "harness/request.hpp"
#include "harness/variants.hpp"
#include "workloads/quadreg/sums.hpp"

namespace penta::quadreg {

enum class Pass {
  plain,     ///< terms and sums in doubles
  extended,  ///< in double-doubles: ten times the arithmetic, and twice the digits
};

/// Above this, no data is conditioned well enough for a plain pass to be worth trying first.
inline constexpr int max_plain_degree = 3;

/// One variant, set up for one set of pairs and one degree. Variants differ only in how they sum.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual void upload(Stopwatch& /*stopwatch*/) {}
  virtual Sums sum(const Basis& basis, Pass pass, Stopwatch& stopwatch) = 0;

  /// Whether it has Pass::extended. If so, it gets a plain pass only up to max_plain_degree.
  [[nodiscard]] virtual bool refines() const { return false; }
  [[nodiscard]] virtual std::optional<Launch> launch() const { return {}; }
};

using MakeSolver = std::unique_ptr<Solver>(const Request&, const Data&, int degree);

MakeSolver make_host_sum;
MakeSolver make_reduce;
MakeSolver make_tuned;

VariantTable<MakeSolver*>& variant_table();

}  // namespace penta::quadreg
