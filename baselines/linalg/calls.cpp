#include "baselines/linalg/calls.hpp"

namespace penta::baselines {

std::unique_ptr<LinalgCalls> linalg_peer([[maybe_unused]] Backend backend) {
#ifdef PENTA_HAVE_CUDA_PEERS
  if (backend == Backend::cuda) return cuda_calls();
#endif
#ifdef PENTA_HAVE_BLAS
  if (backend != Backend::cuda) return openblas_calls(backend);
#endif
  return nullptr;
}

}  // namespace penta::baselines
