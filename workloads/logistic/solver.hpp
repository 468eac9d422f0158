#pragma once

#include <memory>
#include <optional>

#include "core/stopwatch.hpp"
#include "harness/request.hpp"
#include "harness/variants.hpp"
#include "workloads/logistic/problem.hpp"

namespace penta::logistic {

/// One variant, set up to fill one Diagram.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual void run(Stopwatch& stopwatch) = 0;
  [[nodiscard]] virtual std::optional<Launch> launch() const { return {}; }
};

using MakeSolver = std::unique_ptr<Solver>(const Request&, const Problem&, Diagram&);

MakeSolver make_per_a;
MakeSolver make_per_start;
MakeSolver make_tuned;

VariantTable<MakeSolver*>& variant_table();

}  // namespace penta::logistic
