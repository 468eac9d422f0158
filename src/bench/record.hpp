#pragma once

/// A case as its file holds it: Google Benchmark's `context` and `benchmarks`, and `penta`.

#include <filesystem>
#include <string>

#include "bench/machine.hpp"
#include "bench/plan_file.hpp"
#include "bench/results.hpp"

namespace penta {

/// Raise it when an earlier release would misread the files.
inline constexpr int results_format = 1;

struct Record {
  StoredCase stored;  ///< its `output` is a bare file name
  TimingPolicy pace;
  std::string inputs;     ///< see Task::inputs
  bool too_slow = false;  ///< skipped for its time limit
  Json report = {};       ///< Google Benchmark's; null for a case that was not timed
};

/// The same name, hardware and binary give the same id. An empty name stands for the host's.
Origin origin_of(const Machine& machine, const std::string& name, const std::string& binary_digest);

/// The timings of each phase, from the `runs` of an outcome.
std::map<std::string, Timing> timings_of(const Json& outcome);

Status status_named(const std::string& name);

/// Reads a file of a results folder, and returns its `penta` object. Throws InputError for a later
/// format, and another std::exception for a damaged file.
Json read_stored(const std::filesystem::path& path);

Json file_of(const Record& record);
Record record_of(const Json& stored);

void to_json(Json& json, const TimingPolicy& pace);
void from_json(const Json& json, TimingPolicy& pace);
void to_json(Json& json, const Origin& origin);
void from_json(const Json& json, Origin& origin);

}  // namespace penta
