/// cuSOLVER's 64-bit interface, on the lower triangle by columns, which is its faster one. Handles
/// and workspace are made before the timing. It works on CUDA's default stream, which keeps its
/// order with Kokkos's default instance.

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cusolverDn.h>
#include <fmt/format.h>

#include <algorithm>

#include <penta/error.hpp>

#include "baselines/gpr/baselines.hpp"
#include "baselines/late_library.hpp"
#include "gp/model.hpp"

namespace penta::gpr {
namespace {

/// CUDA, cuBLAS and cuSOLVER all give zero for success.
template <class Status>
void require_success(Status status, std::string_view call) {
  if (status == 0) return;
  throw ResourceError(fmt::format("{} failed with status {}", call, static_cast<int>(status)));
}

template <class Handle, class Status>
std::shared_ptr<Handle> make_handle(Status (*create)(Handle**), Status (*destroy)(Handle*),
                                    std::string_view name) {
  Handle* handle = nullptr;
  require_success(create(&handle), name);
  return {handle, destroy};
}

std::shared_ptr<void> gpu_memory(std::size_t bytes) {
  void* memory = nullptr;
  require_success(cudaMalloc(&memory, bytes), "allocating cuSOLVER's workspace");
  return {memory, cudaFree};
}

template <class T>
class Cusolver final : public gp::LinearSolver<T> {
 public:
  explicit Cusolver(GpMethod method) : gp::LinearSolver<T>(method) {}

  [[nodiscard]] bool column_major() const override { return true; }

  void reserve(MatrixRef<T> a) override {
    std::size_t host_bytes = 0;
    require_success(is_lu() ? PENTA_LATE(cusolver_, cusolverDnXgetrf_bufferSize)(
                                  solver_.get(), params_.get(), a.rows, a.rows, type, a.data,
                                  a.col_stride, type, &workspace_bytes_, &host_bytes)
                            : PENTA_LATE(cusolver_, cusolverDnXpotrf_bufferSize)(
                                  solver_.get(), params_.get(), lower, a.rows, type, a.data,
                                  a.col_stride, type, &workspace_bytes_, &host_bytes),
                    "sizing cuSOLVER's workspace");
    workspace_ = gpu_memory(std::max<std::size_t>(workspace_bytes_, 1));  // never a null pointer
    host_workspace_.resize(host_bytes);
  }

  void factor(MatrixRef<T> a, double /*limit*/) override {
    // Given no array for the pivots, getrf does not pivot.
    require_success(is_lu()
                        ? getrf_(solver_.get(), params_.get(), a.rows, a.rows, type, a.data,
                                 a.col_stride, nullptr, type, workspace_.get(), workspace_bytes_,
                                 host_workspace_.data(), host_workspace_.size(), info())
                        : potrf_(solver_.get(), params_.get(), lower, a.rows, type, a.data,
                                 a.col_stride, type, workspace_.get(), workspace_bytes_,
                                 host_workspace_.data(), host_workspace_.size(), info()),
                    "cuSOLVER's factorisation");
    int failed_row = 0;
    require_success(cudaMemcpy(&failed_row, info(), sizeof failed_row, cudaMemcpyDeviceToHost),
                    "cuSOLVER's factorisation");
    if (failed_row > 0) gp::refuse_pivot(failed_row - 1, 0);
  }

  void solve(MatrixRef<const T> a, MatrixRef<T> b) override {
    require_success(is_lu()
                        ? getrs_(solver_.get(), params_.get(), CUBLAS_OP_N, a.rows, b.cols, type,
                                 a.data, a.col_stride, nullptr, type, b.data, a.col_stride, info())
                        : potrs_(solver_.get(), params_.get(), lower, a.rows, b.cols, type, a.data,
                                 a.col_stride, type, b.data, a.col_stride, info()),
                    "cuSOLVER's solve");
  }

  void solve_lower(MatrixRef<const T> a, MatrixRef<T> b) override {
    const T one = 1;
    const auto stride = static_cast<int>(a.col_stride);
    const auto call = [&](auto trsm) {
      return trsm(blas_.get(), CUBLAS_SIDE_LEFT, lower, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT,
                  static_cast<int>(b.rows), static_cast<int>(b.cols), &one, a.data, stride, b.data,
                  stride);
    };
    if constexpr (std::is_same_v<T, float>) {
      require_success(call(PENTA_LATE(cublas_, cublasStrsm_v2)), "cublasStrsm");
    } else {
      require_success(call(PENTA_LATE(cublas_, cublasDtrsm_v2)), "cublasDtrsm");
    }
  }

 private:
  static constexpr cudaDataType type = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;
  static constexpr cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;

  [[nodiscard]] bool is_lu() const { return this->method() == GpMethod::lu; }
  [[nodiscard]] int* info() const { return static_cast<int*>(info_.get()); }

  baselines::LateLibrary cublas_{"cublas", CUBLAS_VER_MAJOR};
  baselines::LateLibrary cusolver_{"cusolver", CUSOLVER_VER_MAJOR};
  decltype(&cusolverDnXpotrf) potrf_ = PENTA_LATE(cusolver_, cusolverDnXpotrf);
  decltype(&cusolverDnXpotrs) potrs_ = PENTA_LATE(cusolver_, cusolverDnXpotrs);
  decltype(&cusolverDnXgetrf) getrf_ = PENTA_LATE(cusolver_, cusolverDnXgetrf);
  decltype(&cusolverDnXgetrs) getrs_ = PENTA_LATE(cusolver_, cusolverDnXgetrs);
  std::shared_ptr<cusolverDnContext> solver_ =
      make_handle(PENTA_LATE(cusolver_, cusolverDnCreate), PENTA_LATE(cusolver_, cusolverDnDestroy),
                  "cusolverDnCreate");
  std::shared_ptr<cusolverDnParams> params_ =
      make_handle(PENTA_LATE(cusolver_, cusolverDnCreateParams),
                  PENTA_LATE(cusolver_, cusolverDnDestroyParams), "cusolverDnCreateParams");
  std::shared_ptr<cublasContext> blas_ = make_handle(
      PENTA_LATE(cublas_, cublasCreate_v2), PENTA_LATE(cublas_, cublasDestroy_v2), "cublasCreate");
  std::shared_ptr<void> info_ = gpu_memory(sizeof(int));
  std::shared_ptr<void> workspace_;
  std::size_t workspace_bytes_ = 0;
  std::vector<char> host_workspace_;
};

}  // namespace

Solver cusolver(const Request& request, const Problem& problem) {
  Solver solver = with_real(problem.precision, [&]<class T>(T) {
    return make_solver<T>(request, problem, std::make_unique<Cusolver<T>>(problem.method));
  });
  solver.library =
      fmt::format("cuSOLVER {}.{}.{}", CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH);
  return solver;
}

}  // namespace penta::gpr
