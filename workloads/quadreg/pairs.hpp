#pragma once

#include <cstdint>
#include <variant>

#include "core/host_array.hpp"
#include "core/precision.hpp"

namespace penta::quadreg {

template <class Real>
struct Pairs {
  HostArray<Real> x;
  HostArray<Real> y;

  [[nodiscard]] std::int64_t rows() const { return static_cast<std::int64_t>(x.size()); }
};

/// The precision is that in which the pairs are stored. Sums are kept in doubles in either.
using Data = std::variant<Pairs<float>, Pairs<double>>;

inline std::int64_t rows_of(const Data& data) {
  return std::visit([](const auto& pairs) { return pairs.rows(); }, data);
}

inline Precision precision_of(const Data& data) {
  return std::holds_alternative<Pairs<float>>(data) ? Precision::f32 : Precision::f64;
}

}  // namespace penta::quadreg
