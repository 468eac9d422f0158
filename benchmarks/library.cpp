#include "benchmarks/library.hpp"

#include <cmath>
#include <string>

#include <penta/linalg.hpp>

#include "core/kokkos.hpp"
#include "core/random.hpp"

namespace penta::benchmarks {

/// Element `index` of a batch of matrices, counted along memory.
struct BatchElement {
  Index matrix;
  Index i;
  Index j;

  template <class T>
  KOKKOS_FUNCTION BatchElement(const BatchRef<T>& batch, Index index) {
    const Index rows = batch.first.rows;
    const Index cols = batch.first.cols;
    const bool by_rows = batch.first.col_stride == 1;
    matrix = index / (rows * cols);
    i = by_rows ? index / cols % rows : index % rows;
    j = by_rows ? index % cols : index / rows % cols;
  }
};

template <class Exec>
class LibraryOn final : public Library {
 public:
  [[nodiscard]] std::string name() const override { return "Pentathlon"; }

  std::shared_ptr<double> allocate(Index count) override {
    const auto view = std::make_shared<Array<double*, Exec>>("penta::benchmarks::matrix", count);
    return {view, view->data()};
  }

  void fill(BatchRef<double> batch, std::uint64_t seed, double shift) override {
    const CounterRandom random(seed, 0);
    const Index rows = batch.first.rows;
    const Index cols = batch.first.cols;
    Kokkos::parallel_for(
        "penta::benchmarks::fill", Range<Exec>(exec_, 0, batch.count * rows * cols),
        KOKKOS_LAMBDA(Index index) {
          const BatchElement e(batch, index);
          batch[e.matrix](e.i, e.j) =
              random.symmetric((e.matrix * rows + e.i) * cols + e.j) + (e.i == e.j ? shift : 0);
        });
  }

  double difference(BatchRef<const double> a, BatchRef<const double> b, bool lower) override {
    return std::sqrt(squared_distance(a, 1, b, lower) / squared_distance(a, 0, b, lower));
  }

  /// |weight A - B|²
  double squared_distance(BatchRef<const double> a, double weight, BatchRef<const double> b,
                          bool lower) const {
    double total = 0;
    Kokkos::parallel_reduce(
        "penta::benchmarks::distance", Range<Exec>(exec_, 0, a.count * a.first.rows * a.first.cols),
        KOKKOS_LAMBDA(Index index, double& sum) {
          const BatchElement e(b, index);
          const double gap = weight * a[e.matrix](e.i, e.j) - b[e.matrix](e.i, e.j);
          if (!lower || e.j <= e.i) sum += gap * gap;
        },
        total);
    return total;
  }

  Call gemm(double alpha, Operand a, Operand b, double beta, Result c) override {
    return [=, this] { Linalg::gemm(exec_, alpha, a, b, beta, c, {}); };
  }

  Call syrk(double alpha, Operand a, double beta, Result c) override {
    return [=, this] { Linalg::syrk(exec_, alpha, a, beta, c, {}); };
  }

  Call solve(Operand factor, bool transposed, Result b) override {
    const Triangle triangle = transposed ? Triangle::lower_transposed : Triangle::lower;
    return [=, this] { Linalg::solve_triangular(exec_, triangle, factor, b, {}); };
  }

  Call lu_pivoted(Result a) override {
    const Array<int*, Exec> pivots("penta::benchmarks::pivots", a.rows);
    return [=, this] { Linalg::lu_pivoted(exec_, a, matrix_ref(pivots), {}); };
  }

  Call cholesky(Result a) override {
    return [=, this] { Linalg::cholesky(exec_, a, {}); };
  }

  Call cholesky_inverse(Result a) override {
    return [=, this] { Linalg::cholesky_inverse(exec_, a, {}); };
  }

  Call batched_cholesky(BatchRef<double> a) override {
    const Array<int*, Exec> status("penta::benchmarks::status", a.count);
    return [=, this] { Linalg::batched_cholesky(exec_, a, matrix_ref(status), {}); };
  }

  Call batched_cholesky_solve(BatchRef<const double> factors, BatchRef<double> b) override {
    return [=, this] { Linalg::batched_cholesky_solve(exec_, factors, b); };
  }

 private:
  using Linalg = detail::Linalg<Exec, double>;
  Exec exec_;
};

std::unique_ptr<Library> library_on(Backend backend) {
  return with_backend(backend, [](auto exec) -> std::unique_ptr<Library> {
    return std::make_unique<LibraryOn<decltype(exec)>>();
  });
}

}  // namespace penta::benchmarks
