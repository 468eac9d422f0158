#pragma once

/// The child process of a sweep. It starts Kokkos once, and runs the cases that it is sent.
///
///   worker: {"pid"}, then {"bound"} once Kokkos is up
///   sweep:  {"peaks"}                  worker: {"peaks": [...]}
///   sweep:  {"case", "pace", "out", "workers"}
///                                      worker: {"stage"} before each stage, then {"status", ...}
///
/// `penta compare --plan` also speaks this to the workers of the two binaries that it is given.

#include "harness/registry.hpp"

namespace penta {

/// Serves the sweep at the other end of `socket` until that hangs up. A case's exception ends the
/// process, as a GPU that has failed once cannot be used again.
void serve_sweep(const Registry& registry, int socket, int threads);

}  // namespace penta
