#pragma once

/// From the back end and precision that a user chose, to the types that a kernel is compiled for.
///
///   dispatch(backend, precision, [&]<class Exec, class T>(Exec exec, T) { ... });
///
/// nvcc takes no KOKKOS_LAMBDA inside such a lambda, so the kernel goes in a function template.

#include <variant>

#include "core/kokkos.hpp"
#include "core/precision.hpp"

namespace penta {

/// Calls `function` with an execution space, and a float or a double that only stands for its type.
template <class Function>
auto dispatch(Backend backend, Precision precision, Function&& function) {
  return with_backend(backend, [&](auto exec) {
    return with_real(precision, [&](auto real) { return function(exec, real); });
  });
}

/// The same where the input's own type decides: `function` gets what `input` holds.
template <class... Types, class Function>
auto dispatch(Backend backend, const std::variant<Types...>& input, Function&& function) {
  return with_backend(backend, [&](auto exec) {
    return std::visit([&](const auto& typed) { return function(exec, typed); }, input);
  });
}

}  // namespace penta
