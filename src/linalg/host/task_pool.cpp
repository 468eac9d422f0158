#include "linalg/host/task_pool.hpp"

#include <algorithm>
#include <cstddef>
#include <thread>

#include "core/host_array.hpp"

namespace penta::linalg::cpu {
namespace {

/// The buffers of all workers. The calling thread keeps them for its next call, since faulting in
/// fresh pages would cost more than a small product does.
void* workspace(std::size_t bytes) {
  thread_local HostArray<char> cached;
  if (cached.size() < bytes) {
    cached = HostArray<char>();
    cached.resize(bytes);
  }
  return cached.data();
}

/// Most waits are short, and a system call would lengthen them. A long one suggests that the
/// awaited thread has no core, so it is offered this one.
void back_off(int& attempts) {
  constexpr int spin_limit = 4096;
  if (attempts == spin_limit) {
    std::this_thread::yield();
    return;
  }
  ++attempts;
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

}  // namespace

template <class T>
TaskPool<T> TaskPool<T>::limited_to(double multiply_adds) const {
  constexpr double min_work_per_thread = 1 << 18;
  const double useful = std::clamp<double>(multiply_adds / min_work_per_thread, 1, threads);
  return {kernels, blocking, static_cast<int>(useful), parallel_for};
}

template <class T>
void TaskPool<T>::run(const char* label, Index tasks,
                      const std::function<void(const Worker<T>&, Index)>& task) const {
  const auto workers = static_cast<int>(std::min<Index>(threads, tasks));
  const Index block = Worker<T>::block_elements(blocking);
  const Index share = block + Worker<T>::strip_elements(blocking);
  T* const buffers = static_cast<T*>(workspace(workers * share * sizeof(T)));

  std::atomic<Index> next_task = 0;
  parallel_for(label, workers, [&](int rank) {
    T* const own = buffers + rank * share;
    const Worker<T> worker{kernels, blocking, own, own + block};
    for (Index index = next_task++; index < tasks; index = next_task++) task(worker, index);
  });
}

template struct TaskPool<float>;
template struct TaskPool<double>;

void DoneCounts::publish(IndexRange rows, Index done) {
  for (Index row = rows.first; row < rows.end(); row += group_) {
    done_[row / group_].store(done, std::memory_order_release);
  }
}

bool DoneCounts::wait_for(IndexRange rows, Index done) const {
  int attempts = 0;
  for (Index row = rows.first; row < rows.end(); row += group_) {
    while (done_[row / group_].load(std::memory_order_acquire) < done) {
      if (cancelled_.load(std::memory_order_relaxed)) return false;
      back_off(attempts);
    }
  }
  return !cancelled_.load(std::memory_order_relaxed);
}

}  // namespace penta::linalg::cpu
