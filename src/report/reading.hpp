#pragma once

/// From a stored case to a measurement. `workload` is null for one that this binary lacks.

#include <string>

#include "bench/results/results.hpp"
#include "harness/section/measurement.hpp"

namespace penta::report {

Description description_of(const Workload* workload, const std::string& name);

/// The host threads that a passed case could use.
int threads_of(const StoredCase& stored);

Measurement measurement_of(const StoredCase& stored, const Workload* workload,
                           const Results& results);

}  // namespace penta::report
