#pragma once

/// The dynamic scheduler of the CPU engine. The tasks of a routine are listed in topological order,
/// and a free thread takes the next one. So a task only ever waits for one that a running thread
/// holds, and nothing can hang, however few of the threads really run at once.

#include <atomic>
#include <functional>
#include <vector>

#include "linalg/host/worker.hpp"

namespace penta::linalg::cpu {

/// Calls body(0) to body(count - 1) in one parallel_for, and waits for them.
using ParallelFor =
    std::function<void(const char* label, int count, const std::function<void(int)>& body)>;

template <class T>
struct TaskPool {
  const Kernels<T>& kernels;
  Blocking blocking;
  int threads = 1;
  ParallelFor parallel_for;

  /// The same pool, with no more threads than this much work can keep busy.
  [[nodiscard]] TaskPool limited_to(double multiply_adds) const;

  /// Runs task(worker, index) for every index below `tasks`.
  void run(const char* label, Index tasks,
           const std::function<void(const Worker<T>&, Index)>& task) const;
};

/// Consecutive rows or columns.
struct IndexRange {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] Index end() const { return first + count; }
};

/// For each group of rows of a result, how many of their leading elements are final.
class DoneCounts {
 public:
  explicit DoneCounts(Index rows, Index group = grain)
      : group_(group), done_(blocks_to_cover(rows, group)) {}

  void publish(IndexRange rows, Index done);

  /// Returns true once these rows have got so far, or false if the work was cancelled.
  [[nodiscard]] bool wait_for(IndexRange rows, Index done) const;

  void cancel() { cancelled_.store(true, std::memory_order_relaxed); }

 private:
  Index group_;
  std::vector<std::atomic<Index>> done_;
  std::atomic<bool> cancelled_ = false;
};

/// The terms that follow the first `done`, in a sum of `total` whose operands other tasks are still
/// finishing. The last piece has `last` terms, and the pieces before it double up to `most`: little
/// is then left to do when the newest operands arrive.
constexpr IndexRange next_terms(Index done, Index total, Index last, Index most) {
  Index later = 0;
  for (Index piece = last; later + piece < total - done; piece = std::min(later, most)) {
    later += piece;
  }
  return {done, total - done - later};
}

}  // namespace penta::linalg::cpu
