#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace penta::linalg::cpu {

/// While it lives, this thread may take subnormal numbers for zero. On many x86 processors an
/// operation that meets one takes over a hundred cycles. Elsewhere this does nothing.
class FlushSubnormals {
 public:
#ifdef __SSE2__
  explicit FlushSubnormals(bool wanted) {
    constexpr unsigned inputs_and_results = 0x8040;
    if (wanted) _mm_setcsr(before_ | inputs_and_results);
  }
  ~FlushSubnormals() { _mm_setcsr(before_); }
#else
  explicit FlushSubnormals(bool /*wanted*/) {}
#endif
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;

#ifdef __SSE2__
 private:
  unsigned before_ = _mm_getcsr();
#endif
};

}  // namespace penta::linalg::cpu
