#pragma once

#include "harness/registry.hpp"

namespace penta::test {

/// One workload, "nap", whose runs sleep for `--size` milliseconds. Its variants misbehave in each
/// way that a sweep has to outlive: wrong, crash, hang, throw, huge and crowded. Each case adds its
/// process and size to the file that NAP_LOG names.
const Registry& nap_registry();

}  // namespace penta::test
