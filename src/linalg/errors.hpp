#pragma once

/// The argument checks and error messages of the public routines.

#include <string_view>

#include "linalg/engine.hpp"

namespace penta::linalg {

struct Extent {
  Index rows = 0;
  Index cols = 0;
};

/// These throw InputError. `in_place` says that the result starts where an operand does.
void require_product(std::string_view routine, Extent a, Extent b, Extent c, bool in_place);
void require_square(std::string_view routine, Extent a);
void require_system(Extent factor, Extent b);

/// `what` is a View of ints that must have one for each of `count` rows or matrices.
void require_length(std::string_view routine, std::string_view what, Index length, Index count);
void require_same_count(Index factors, Index right_hand_sides);

/// These throw NotPositiveDefinite.
[[noreturn]] void throw_bad_pivot(Factorisation method, BadPivot pivot, Index n);
[[noreturn]] void throw_growth(BadPivot pivot, Index n, double limit);

/// Throws SingularMatrix.
[[noreturn]] void throw_singular(BadPivot pivot, Index n);

}  // namespace penta::linalg
