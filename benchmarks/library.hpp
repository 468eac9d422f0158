#pragma once

#include <cstdint>
#include <memory>

#include "baselines/linalg/calls.hpp"

namespace penta::benchmarks {

/// Our own calls on one back end, and the matrices in its memory. Needs a Runtime.
class Library : public baselines::LinalgCalls {
 public:
  virtual std::shared_ptr<double> allocate(Index count) = 0;

  /// Uniform in [-1, 1), plus `shift` on the diagonal. A seed gives one matrix in every layout.
  virtual void fill(BatchRef<double> batch, std::uint64_t seed, double shift) = 0;

  /// |A - B| / |B| in the Frobenius norm, over the lower triangles or over everything.
  virtual double difference(BatchRef<const double> a, BatchRef<const double> b, bool lower) = 0;
};

std::unique_ptr<Library> library_on(Backend backend);

}  // namespace penta::benchmarks
