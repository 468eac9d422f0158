#pragma once

/// The instructions of NVIDIA GPUs that Kokkos has no name for. All the PTX of the library is
/// in this folder.

#include <cstdint>

#define PENTA_DEVICE __device__ __forceinline__

namespace penta::linalg::gpu {

inline constexpr int warp_size = 32;

/// Kokkos's team_barrier() tests the team's shape first, and a branch would cut the main loop of a
/// tile in two for the instruction scheduler.
PENTA_DEVICE void barrier() { __syncthreads(); }

/// A barrier that also tells every thread whether the condition holds in any.
PENTA_DEVICE bool barrier_or(bool condition) { return __syncthreads_or(condition) != 0; }

PENTA_DEVICE void sync_warp() { __syncwarp(); }

/// This thread's place in its warp.
PENTA_DEVICE int lane_id() {
  int lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  __builtin_assume(lane >= 0 && lane < warp_size);
  return lane;
}

/// The value that another lane of this warp holds.
template <class T>
PENTA_DEVICE T shuffle(T value, int lane) {
  return __shfl_sync(0xffffffffU, value, lane);
}

/// The shuffle proves to the compiler that a warp's lanes agree, so a branch on it cannot diverge.
PENTA_DEVICE int warp_of(int thread) { return shuffle(thread / warp_size, 0); }

PENTA_DEVICE bool warp_all(bool condition) { return __all_sync(0xffffffffU, condition) != 0; }

/// A value of which the optimiser knows nothing.
PENTA_DEVICE int opaque(int value) {
  asm volatile("" : "+r"(value));
  return value;
}

/// Rounds a pointer into team scratch up to `Alignment`, in a way that lets the compiler see that
/// it is scratch, and use the fast loads.
template <unsigned Alignment>
PENTA_DEVICE void* aligned_scratch(void* scratch) {
  const auto offset = static_cast<unsigned>(__cvta_generic_to_shared(scratch));
  return __cvta_shared_to_generic((offset + Alignment - 1) & ~(Alignment - 1));
}

/// The same pointer. The compiler now knows that it is not into scratch, and uses the fast loads.
template <class T>
PENTA_DEVICE T* in_global_memory(T* pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

/// Starts an asynchronous copy of `Bytes` into scratch. Unless `valid`, it reads nothing and
/// writes zeros. Needs compute capability 8.0.
template <int Bytes>
PENTA_DEVICE void cp_async(void* scratch, const void* source, bool valid) {
  const auto target = static_cast<unsigned>(__cvta_generic_to_shared(scratch));
  if constexpr (Bytes == 16) {
    asm volatile(
        "{ .reg .pred skip; setp.eq.s32 skip, %2, 0;"
        "  cp.async.cg.shared.global.L2::128B [%0], [%1], 16, skip; }" ::"r"(target),
        "l"(source), "r"(int{valid}));
  } else {
    asm volatile(
        "{ .reg .pred skip; setp.eq.s32 skip, %2, 0;"
        "  cp.async.ca.shared.global.L2::128B [%0], [%1], %3, skip; }" ::"r"(target),
        "l"(source), "r"(int{valid}), "n"(Bytes));
  }
}

/// Makes one group of the copies that this thread has started since the last call.
PENTA_DEVICE void cp_async_commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

/// Waits for all of this thread's groups but the newest `Pending`.
template <int Pending>
PENTA_DEVICE void cp_async_wait() {
  asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
}

/// A thread that reads `value` with load_acquire() also sees all that was written before this.
PENTA_DEVICE void store_release(int* flag, int value) {
  asm volatile("st.release.gpu.global.s32 [%0], %1;" ::"l"(flag), "r"(value) : "memory");
}

PENTA_DEVICE int load_acquire(const int* flag) {
  int value;
  asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
  return value;
}

/// A word that is its own flag needs no ordering, only to bypass the L1 cache.
PENTA_DEVICE void store_relaxed(std::uint64_t* word, std::uint64_t value) {
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(word), "l"(value));
}

PENTA_DEVICE std::uint64_t load_relaxed(const std::uint64_t* word) {
  std::uint64_t value;
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(word));
  return value;
}

PENTA_DEVICE int load_relaxed(const int* word) {
  int value;
  asm volatile("ld.relaxed.gpu.global.s32 %0, [%1];" : "=r"(value) : "l"(word));
  return value;
}

PENTA_DEVICE void prefetch_to_l2(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

PENTA_DEVICE void pause(unsigned nanoseconds) { __nanosleep(nanoseconds); }

// 1 / √x and 1 / x for a positive, normal x, to about an ulp. The library's versions branch for
// other arguments, which lengthens the critical path of pivots. One third-order step takes the
// hardware's guess from 20 bits to all.

PENTA_DEVICE double guess_rsqrt(double x) {
  double guess;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
  return guess;
}

PENTA_DEVICE double quick_rsqrt(double x) {
  const double guess = guess_rsqrt(x);
  const double error = fma(-x * guess, guess, 1.0);
  return fma(guess * error, fma(0.375, error, 0.5), guess);
}

PENTA_DEVICE double quick_reciprocal(double x) {
  const double guess = guess_rsqrt(x) * guess_rsqrt(x);
  const double error = fma(-x, guess, 1.0);
  return fma(guess, fma(error, error, error), guess);
}

PENTA_DEVICE float quick_rsqrt(float x) { return 1 / sqrtf(x); }
PENTA_DEVICE float quick_reciprocal(float x) { return 1 / x; }

// The tensor-core products C += A B of one warp. With g = lane / 4 and q = lane % 4, a lane holds
//   C (16 x 8) at (g, 2q), (g, 2q+1), (g+8, 2q), (g+8, 2q+1),
//   A (16 x k) at (g, q), (g+8, q), and for k = 8 also (g, q+4), (g+8, q+4),
//   B (k x 8)  at (q, g), and for k = 8 also (q+4, g).

PENTA_DEVICE void mma_f64(double (&c)[4], const double (&a)[2], const double (&b)[1]) {
#if __CUDA_ARCH__ >= 900
  asm volatile(
      "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
      "{%0,%1,%2,%3};"
      : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
      : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#else
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                 : "+d"(c[2 * half]), "+d"(c[2 * half + 1])
                 : "d"(a[half]), "d"(b[0]));
  }
#endif
}

PENTA_DEVICE void mma_f64(double (&c)[4], const double (&a)[4], const double (&b)[2]) {
#if __CUDA_ARCH__ >= 900
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
      : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#else
  mma_f64(c, {a[0], a[1]}, {b[0]});
  mma_f64(c, {a[2], a[3]}, {b[1]});
#endif
}

/// Reads only the leading 11 significant bits of each operand.
PENTA_DEVICE void mma_tf32(float (&c)[4], const float (&a)[4], const float (&b)[2]) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])),
        "r"(__float_as_uint(a[3])), "r"(__float_as_uint(b[0])), "r"(__float_as_uint(b[1])));
}

/// Unsigned bytes, four to a register, at a depth of 32. Needs compute capability 7.5.
PENTA_DEVICE void mma_u8(unsigned (&c)[4], const unsigned (&a)[4], const unsigned (&b)[2]) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
#pragma unroll
  for (int part = 0; part < 4; ++part) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+r"(c[part % 2 * 2]), "+r"(c[part % 2 * 2 + 1])
        : "r"(a[part]), "r"(b[part / 2]));
  }
#endif
}

}  // namespace penta::linalg::gpu
