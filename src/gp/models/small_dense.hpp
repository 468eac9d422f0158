#pragma once

/// The dense model's likelihood for a fit of few points, in double and on the calling thread. A fit
/// takes hundreds of them, each of a few microseconds, which launches and packing would double.

#include <memory>

#include "gp/models/model.hpp"

namespace penta::gp {

/// Null if there are too many points or coordinates for it to be the faster.
std::unique_ptr<Trainable> make_small_dense(const Observations& observations);

}  // namespace penta::gp
