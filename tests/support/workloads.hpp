#pragma once

/// Runs workloads inside the test's own process, whose main() has started a Runtime.
/// Link penta_test_workloads.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "harness/outcome.hpp"

namespace penta::test {

/// Reads "--size 5 --print --at 1,2 --at 3,4", split at spaces, and adds `more`, which is the
/// place for values that may hold spaces, such as paths.
OptionTexts options(std::string_view line, const OptionTexts& more = {});

const Workload& workload(const std::string& name);

/// The request for these options. `--repeat` is 1 unless given.
Request request(const std::string& name, std::string_view line, const OptionTexts& more = {});

/// Does what the command does, outputs included. Errors arrive as exceptions.
Outcome run(const std::string& name, std::string_view line, const OptionTexts& more = {});

/// The same, as the object that `--json` prints.
Json run_json(const std::string& name, std::string_view line, const OptionTexts& more = {});

/// The message of the InputError that run() throws. Any other end fails the test.
std::string refusal(const std::string& name, std::string_view line, const OptionTexts& more = {});

/// The names of the built back ends, as `--backend` takes them.
std::vector<std::string> backends();

/// Those of them on which a variant runs: none for a peer that was not built.
std::vector<std::string> backends(const std::string& name, const std::string& variant);

/// "--variant V --backend B" for every variant and back end that can run in this binary.
std::vector<std::string> every_variant(const std::string& name);

}  // namespace penta::test
