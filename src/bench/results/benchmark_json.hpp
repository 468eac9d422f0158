#pragma once

/// The part of a case's file that Google Benchmark's tools read: `context` and `benchmarks`.

#include <nlohmann/json.hpp>

#include "bench/results/results.hpp"

namespace penta {

/// The context, and the rows that are repetitions. Throws a std::exception unless there is a sound
/// row for each repetition of `stored`.
Json repetition_rows(const Json& report, const StoredCase& stored);

/// Makes one benchmark of the rows of all rounds, with its median and coefficient of variation.
/// It is named after the case alone, so that compare.py pairs it with another sweep's. A null
/// report gives a row that says why the case was not timed.
Json benchmark_json(Json report, const StoredCase& stored);

}  // namespace penta
