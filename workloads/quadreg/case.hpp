#pragma once

#include <memory>

#include "harness/workload.hpp"
#include "workloads/quadreg/input.hpp"

namespace penta::quadreg {

PhaseWork work_of(std::int64_t rows, int degree, Precision precision);

std::unique_ptr<Case> make_case(const Request& request, Input input, int degree);

}  // namespace penta::quadreg
