#include "baselines/gpr/baselines.hpp"

namespace penta::gpr {

void add_baselines() {
  variants().add(
      {.name = "reference",
       .role = Role::reference,
       .description =
           "Plain sequential loops on the host: elimination row by row, then substitution.",
       .takes_block = false},
      reference);

  Variant on_host{.name = "lapack",
                  .role = Role::peer,
                  .description =
                      "OpenBLAS's potrf and trsv, or getrf and getrs, which pivot, with the "
                      "assembly and prediction of tuned.",
                  .backends = {Backend::serial, Backend::openmp},
                  .takes_block = false};
#ifdef PENTA_HAVE_BLAS
  variants().add(on_host, lapack);
#else
  on_host.missing = "install OpenBLAS (libopenblas-openmp-dev), and build again";
  variants().add(on_host, nullptr);
#endif

  Variant on_gpu{.name = "cusolver",
                 .role = Role::peer,
                 .description =
                     "cuSOLVER's potrf and potrs, or getrf without pivoting and getrs, with the "
                     "assembly and prediction of tuned.",
                 .backends = {Backend::cuda},
                 .takes_block = false};
#ifdef PENTA_HAVE_CUDA_PEERS
  variants().add(on_gpu, cusolver);
#else
  on_gpu.missing = "build the cuda preset, with a CUDA toolkit that has cuSOLVER";
  variants().add(on_gpu, nullptr);
#endif
}

}  // namespace penta::gpr
