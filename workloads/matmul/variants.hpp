#pragma once

/// What a variant of matmul is: a function that sets up the multiplication of a given product.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/request.hpp"
#include "harness/variants.hpp"
#include "workloads/matmul/product.hpp"

namespace penta::matmul_workload {

struct Multiplier {
  std::function<void()> multiply;  ///< writes all of C, and may return before its kernels end
  std::optional<Launch> launch = {};
  std::string library = {};  ///< a peer's name and version
  std::vector<std::string> warnings = {};
};

/// The product lies in the memory of the request's back end.
using Factory = Multiplier (*)(const Request& request, const AnyProduct& product);

/// The rungs, to which baselines/matmul adds the reference and the peers.
VariantTable<Factory>& variant_table();

Multiplier one_team(const Request& request, const AnyProduct& product);
Multiplier naive(const Request& request, const AnyProduct& product);
Multiplier tiled(const Request& request, const AnyProduct& product);
Multiplier tuned(const Request& request, const AnyProduct& product);

}  // namespace penta::matmul_workload
