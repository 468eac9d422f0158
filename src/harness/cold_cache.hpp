#pragma once

#include <functional>

#include "core/backend.hpp"

namespace penta {

/// Returns a function that pushes all other data out of the caches of a back end, by reading a
/// buffer of `bytes` that it owns. Unlike writing, reading leaves no dirty lines for the next
/// kernel to write back. The function must not outlive the Runtime.
std::function<void()> make_cache_evictor(Backend backend, double bytes);

}  // namespace penta
