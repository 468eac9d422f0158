#include "linalg/host/crew.hpp"

#include <algorithm>
#include <cstddef>
#include <thread>

#include "core/host_array.hpp"

namespace penta::linalg::cpu {
namespace {

/// The buffers of all workers. The calling thread keeps them for its next call, since faulting in
/// fresh pages would cost more than a small product does.
void* workspace(std::size_t bytes) {
  thread_local HostArray<char> kept;
  if (kept.size() < bytes) {
    kept = HostArray<char>();
    kept.resize(bytes);
  }
  return kept.data();
}

/// Most waits are short, and a system call would lengthen them. A long one suggests that the
/// awaited thread has no core, so it is offered this one.
void back_off(int& attempts) {
  constexpr int patience = 4096;
  if (attempts == patience) {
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
Crew<T> Crew<T>::sized_for(double multiply_adds) const {
  constexpr double least_share = 1 << 18;
  const double useful = std::clamp<double>(multiply_adds / least_share, 1, threads);
  return {kernels, blocking, static_cast<int>(useful), launch};
}

template <class T>
void Crew<T>::run(const char* label, Index tasks,
                  const std::function<void(const Worker<T>&, Index)>& task) const {
  const auto workers = static_cast<int>(std::min<Index>(threads, tasks));
  const Index block = Worker<T>::block_elements(blocking);
  const Index share = block + Worker<T>::strip_elements(blocking);
  T* const buffers = static_cast<T*>(workspace(workers * share * sizeof(T)));

  std::atomic<Index> tickets = 0;
  launch(label, workers, [&](int rank) {
    T* const own = buffers + rank * share;
    const Worker<T> worker{kernels, blocking, own, own + block};
    for (Index ticket = tickets++; ticket < tasks; ticket = tickets++) task(worker, ticket);
  });
}

template struct Crew<float>;
template struct Crew<double>;

void Progress::publish(Span rows, Index done) {
  for (Index row = rows.first; row < rows.end(); row += grain) {
    done_[row / grain].store(done, std::memory_order_release);
  }
}

bool Progress::await(Span rows, Index done) const {
  int attempts = 0;
  for (Index row = rows.first; row < rows.end(); row += grain) {
    while (done_[row / grain].load(std::memory_order_acquire) < done) {
      if (abandoned_.load(std::memory_order_relaxed)) return false;
      back_off(attempts);
    }
  }
  return !abandoned_.load(std::memory_order_relaxed);
}

}  // namespace penta::linalg::cpu
