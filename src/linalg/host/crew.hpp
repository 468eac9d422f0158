#pragma once

/// How threads share a routine. Its tasks stand in a list, each after all that it depends on, and
/// a free thread takes the next ticket. So a task only ever waits for one that a running thread
/// holds, and nothing can hang, however few of the threads really run at once.

#include <atomic>
#include <functional>
#include <vector>

#include "linalg/host/worker.hpp"

namespace penta::linalg::cpu {

/// Calls body(0) to body(count - 1) in one parallel_for, and waits for them.
using Launch =
    std::function<void(const char* label, int count, const std::function<void(int)>& body)>;

template <class T>
struct Crew {
  const Kernels<T>& kernels;
  Blocking blocking;
  int threads = 1;
  Launch launch;

  /// The same crew, less the threads that so little work would not pay for.
  [[nodiscard]] Crew sized_for(double multiply_adds) const;

  /// Runs task(worker, ticket) for every ticket below `tasks`.
  void run(const char* label, Index tasks,
           const std::function<void(const Worker<T>&, Index)>& task) const;
};

/// Consecutive rows or columns.
struct Span {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] Index end() const { return first + count; }
};

/// For each `grain` rows of a result, how many of their leading elements are final.
class Progress {
 public:
  explicit Progress(Index rows) : done_(blocks_to_cover(rows, grain)) {}

  void publish(Span rows, Index done);

  /// Returns true once these rows have got so far, or false if the work was abandoned.
  [[nodiscard]] bool await(Span rows, Index done) const;

  void abandon() { abandoned_.store(true, std::memory_order_relaxed); }

 private:
  std::vector<std::atomic<Index>> done_;
  std::atomic<bool> abandoned_ = false;
};

/// The terms that follow the first `done`, in a sum of `total` whose operands other tasks are still
/// finishing. The last piece has `last` terms, and the pieces before it double up to `most`: little
/// is then left to do when the newest operands arrive.
constexpr Span next_terms(Index done, Index total, Index last, Index most) {
  Index later = 0;
  for (Index piece = last; later + piece < total - done; piece = std::min(later, most)) {
    later += piece;
  }
  return {done, total - done - later};
}

}  // namespace penta::linalg::cpu
