#pragma once

#include <memory>

#include "harness/workload.hpp"
#include "workloads/matmul/product.hpp"

namespace penta::matmul_workload {

/// The work and memory of a product. Throws InputError if `--probe` lies outside it.
Estimate estimate_for(const Request& request, const Shape& shape, Precision precision);

std::unique_ptr<Case> prepare_case(const Request& request);

}  // namespace penta::matmul_workload
