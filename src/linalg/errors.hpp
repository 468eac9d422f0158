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
void require_product(Extent a, Extent b, Extent c, bool in_place);
void require_square(std::string_view routine, Extent a);
void require_system(Extent factor, Extent b);

[[noreturn]] void throw_bad_pivot(Factorisation method, BadPivot pivot, Index n);

}  // namespace penta::linalg
