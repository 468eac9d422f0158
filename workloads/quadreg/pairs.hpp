#pragma once

#include <cstdint>
#include <variant>

#include "core/host_array.hpp"
#include "core/precision.hpp"
#include "harness/double_double.hpp"

namespace penta::quadreg {

/// (unit_error / σ)² for each pair, where their standard errors σ are given.
struct Weights {
  HostArray<double> values = {};
  DoubleDouble total = {};
  double unit_error = 1;  ///< the least σ
};

template <class Real>
struct Pairs {
  HostArray<Real> x;
  HostArray<Real> y;
  Weights weights = {};

  [[nodiscard]] std::int64_t rows() const { return static_cast<std::int64_t>(x.size()); }
};

/// The precision is that in which the pairs are stored. Sums are kept in doubles in either.
using Data = std::variant<Pairs<float>, Pairs<double>>;

inline std::int64_t rows_of(const Data& data) {
  return std::visit([](const auto& pairs) { return pairs.rows(); }, data);
}

inline const Weights& weights_of(const Data& data) {
  return std::visit([](const auto& pairs) -> const Weights& { return pairs.weights; }, data);
}

inline bool is_weighted(const Data& data) { return !weights_of(data).values.empty(); }

inline DoubleDouble total_weight(const Data& data) {
  return is_weighted(data) ? weights_of(data).total
                           : DoubleDouble{static_cast<double>(rows_of(data))};
}

inline Precision precision_of(const Data& data) {
  return std::holds_alternative<Pairs<float>>(data) ? Precision::f32 : Precision::f64;
}

}  // namespace penta::quadreg
