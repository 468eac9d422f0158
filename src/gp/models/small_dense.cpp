/// The offsets of all pairs of points are kept as one long row, so K' and each pass of the gradient
/// take one SIMD loop. The linear algebra is unblocked, as in LAPACK's potf2, trti2 and lauu2.

#include "gp/models/small_dense.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/blocks.hpp"
#include "core/host_array.hpp"
#include "gp/covariance/arch/simd_rows.hpp"
#include "gp/covariance/factors.hpp"
#include "linalg/arch/cpu_subnormals.hpp"

namespace penta::gp {
namespace {

constexpr Index most_small_points = 112;
constexpr Index most_pair_offsets = Index{1} << 17;  ///< 1 MiB, so that they stay in cache

/// The first column of the SIMD segment that holds this one.
constexpr Index segment_of(Index column) { return column - column % row_alignment; }

class SmallDenseModel final : public Trainable {
 public:
  explicit SmallDenseModel(const Observations& observations)
      : observations_(observations),
        basis_(observations),
        size_(observations.size()),
        pairs_(size_ * (size_ - 1) / 2),
        packed_(padded(pairs_ + 1, true)),
        offsets_(observations.points.dimensions * packed_.size(), 0.0),
        matrices_((2 * size_ + 1 + basis_.size()) * round_up(size_, row_alignment), 0.0) {
    const Points& points = observations.points;
    for (Index axis = 0; axis < points.dimensions; ++axis) {
      double* offset = &offsets_[axis * packed_.size()];
      for (Index i = 0; i < size_; ++i) {
        for (Index j = i + 1; j < size_; ++j) *offset++ = points[i][axis] - points[j][axis];
      }
    }
  }

  void upload() override {}

  void assemble(const Parameters& parameters) override {
    parameters_ = parameters;
    const Axes axes = observations_.points.axes();
    const Index count = factor_count(parameters.kernel);
    factors_.resize(count);
    scales_.resize(2 * count * axes.dimensions);
    const MatrixRef<double> scales{scales_.data(), 2 * count, axes.dimensions, axes.dimensions, 1};
    write_factors<double>(parameters.kernel, axes, factors_, scales);
    covariance_.axes = {offsets_.data(), axes.dimensions, pairs_ + 1, std::ssize(packed_), 1};
    covariance_.expression = expression_in<double>(factors_.data(), scales.as_const());
    const auto origin = covariance_.axes.transposed().block(pairs_, 0, 1, axes.dimensions);
    SimdRows<double>::fill(covariance_, origin, 0, pairs_, packed_.data());
    const double diagonal = parameters.signal_variance() + parameters.noise;
    for (Index i = 0; i < size_; ++i) {
      std::fill_n(&upper()(i, 0), i, 0.0);
      upper()(i, i) = diagonal + observations_.variance(i);
      std::copy_n(packed_row(i), size_ - 1 - i, &upper()(i, i) + 1);
    }
  }

  /// K' = Uᵀ U, a row at a time. No result depends on what it leaves below the diagonal.
  void factor() override {
    const linalg::cpu::FlushSubnormals flush(true);
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    const double shared_limit = pivot_limit(size_, parameters_, epsilon);
    const MatrixRef<double> u = upper();
    log_determinant_ = 0;
    for (Index i = 0; i < size_; ++i) {
      for (Index j = segment_of(i); j < size_; j += row_alignment)
        subtract_rows(&u(0, i), &u(0, j), u.row_stride, i, &u(i, j));
      const double pivot = u(i, i);
      if (!(pivot > shared_limit + size_ * epsilon * observations_.variance(i)))
        refuse_pivot(i, pivot);
      log_determinant_ += std::log(pivot);
      const double reciprocal = 1 / std::sqrt(pivot);
      for (Index j = segment_of(i); j < u.row_stride; ++j) u(i, j) *= reciprocal;
    }
  }

  void solve() override {
    const MatrixRef<double> u = upper();
    solved_ = basis_.right_hand_sides();
    for (std::vector<double>& x : solved_) {
      for (Index i = 0; i < size_; ++i) {
        const double known = x[i] /= u(i, i);
        for (Index j = i + 1; j < size_; ++j) x[j] -= known * u(i, j);
      }
      for (Index i = size_ - 1; i >= 0; --i) {
        x[i] -= std::transform_reduce(x.begin() + i + 1, x.end(), &u(i, i) + 1, 0.0);
        x[i] /= u(i, i);
      }
    }
    if (basis_.size() > 0) log_determinant_ += basis_.estimate(solved_).log_determinant;
  }

  Evidence evidence() override {
    const std::vector<double>& values = basis_.right_hand_sides()[0];
    return {size_ - basis_.size(),
            std::inner_product(values.begin(), values.end(), solved_[0].begin(), 0.0),
            log_determinant_};
  }

  /// As DenseModel's, from G = z zᵀ + V Vᵀ - Xᵀ X with X = U⁻ᵀ. The rows z and Vᵀ lie below X.
  std::vector<double> gradient(double scale) override {
    const linalg::cpu::FlushSubnormals flush(true);
    const MatrixRef<double> x = inverse_factor();
    for (Index k = size_; k < x.rows; ++k) std::ranges::copy(solved_[k - size_], &x(k, 0));
    for (Index j = 0; j < size_; ++j) x(size_, j) /= std::sqrt(scale);
    double trace = 0;
    std::vector<double> g(x.row_stride);
    for (Index i = 0; i < size_; ++i) {
      const Index first = segment_of(i);
      for (Index j = first; j < x.row_stride; ++j) g[j] = x(size_, i) * x(size_, j);
      for (Index k = size_ + 1; k < x.rows; ++k) {
        for (Index j = first; j < x.row_stride; ++j) g[j] += x(k, i) * x(k, j);
      }
      for (Index j = first; j < size_; j += row_alignment) {
        const Index top = std::max(i, j);
        subtract_rows(&x(top, i), &x(top, j), x.row_stride, size_ - top, &g[j]);
      }
      trace += g[i];
      std::copy_n(&g[i] + 1, size_ - 1 - i, packed_row(i));
    }
    const auto sums_of = [&](const GradientPass& pass) {
      Covariance<double> term = covariance_;
      term.expression = covariance_.expression.terms(pass.first_factor, pass.factors);
      std::vector<double> sums(pass.sums);
      SimdRows<double>::gradient(term, pass.factor, pairs_, packed_.data(),
                                 {sums.data(), pass.sums, 1, 1, 1});
      return sums;
    };
    return gradient_from(parameters_, observations_.points.axes(), trace, sums_of);
  }

 private:
  MatrixRef<double> upper() {
    return {matrices_.data(), size_, size_, round_up(size_, row_alignment), 1};
  }

  /// Where the pairs (i, j) with j > i start.
  double* packed_row(Index i) { return packed_.data() + i * (2 * size_ - i - 1) / 2; }

  MatrixRef<double> inverse_factor() {
    const MatrixRef<double> u = upper();
    const MatrixRef<double> x{&u(size_, 0), size_ + 1 + basis_.size(), size_, u.row_stride, 1};
    for (Index i = 0; i < size_; ++i) {
      const Index width = round_up(i + 1, row_alignment);
      std::fill_n(&x(i, 0), width, 0.0);
      for (Index j = 0; j < i; j += row_alignment)
        subtract_rows(&u(j, i), &x(j, j), x.row_stride, i - j, &x(i, j));
      const double reciprocal = 1 / u(i, i);
      for (Index j = 0; j < width; ++j) x(i, j) *= reciprocal;
      x(i, i) = reciprocal;
    }
    return x;
  }

  Observations observations_;
  TrendBasis basis_;
  Index size_;
  Index pairs_;
  std::vector<double> packed_;  ///< the strict upper triangle of K', and later of G
  HostArray<double> offsets_;   ///< such a row for each coordinate; past its end, zeros
  HostArray<double> matrices_;  ///< upper(), then inverse_factor()

  Parameters parameters_;
  std::vector<Factor<double>> factors_;
  std::vector<double> scales_;
  Covariance<double> covariance_{};  ///< of the offsets with the origin
  Rows solved_;                      ///< z, then the columns of V
  double log_determinant_ = 0;
};

}  // namespace

std::unique_ptr<Trainable> make_small_dense(const Observations& observations) {
  const Index n = observations.size();
  if (n > most_small_points || n * n / 2 * observations.points.dimensions > most_pair_offsets)
    return nullptr;
  return std::make_unique<SmallDenseModel>(observations);
}

}  // namespace penta::gp
