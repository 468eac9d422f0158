#pragma once

/// A case as its file holds it: Google Benchmark's `context` and `benchmarks`, and `penta`.

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include <penta/error.hpp>

#include "bench/plans/plan_file.hpp"
#include "bench/results/migration.hpp"
#include "bench/results/results.hpp"

namespace penta {

/// Unlike a damaged file, one in a later format must be neither left out nor replaced.
struct LaterFormat : InputError {
  using InputError::InputError;
};

struct Record {
  StoredCase stored;  ///< its `output` is a bare file name
  TimingPolicy policy;
  std::string inputs;             ///< see Task::inputs
  Json outcome = Json::object();  ///< as `--json` prints it; empty if it never reached its check
  Json report = {};               ///< see repetition_rows(); null if it was not timed, or not read
};

/// The same name, hardware, GPU ordinal and binary give the same id. An empty name stands for the
/// host's.
Origin origin_of(const Machine& machine, const std::string& name, const std::string& binary_digest);

/// A commit does not tell two builds apart: their flags, libraries or uncommitted edits may differ.
Origin origin_of_binary(const Machine& machine, const std::string& name,
                        const std::filesystem::path& binary);

Status status_named(const std::string& name);

/// Reads and migrates a file of a results folder. Throws LaterFormat. For a damaged file, this and
/// the other readers below throw another std::exception.
Json read_stored(const std::filesystem::path& path);

/// A kept file is named after its contents, which shows any damage.
void check_kept_file(const std::filesystem::path& path);

/// "PATH is damaged (CAUSE)" if `read` throws for damage to the file, and else nothing.
std::string damage_in(const std::filesystem::path& path, const std::function<void()>& read);

/// One line of JSON. Bytes that are not UTF-8, as in a crash's last words, are replaced.
std::string json_line(const Json& json);

Json file_of(const Record& record);
Record record_of(const Json& file);

Json file_of(const StoredPeaks& peaks);
StoredPeaks peaks_of(const Json& file);

void to_json(Json& json, const TimingPolicy& policy);
void from_json(const Json& json, TimingPolicy& policy);
void to_json(Json& json, const Origin& origin);
void from_json(const Json& json, Origin& origin);

}  // namespace penta
