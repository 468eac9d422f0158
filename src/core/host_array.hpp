#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace penta {

/// Page-aligned memory that no one has touched; large blocks ask for huge pages.
void* allocate_pages(std::size_t bytes);
void free_pages(void* pages, std::size_t bytes) noexcept;

/// Leaves new elements unset, so the thread that first fills a page also places it.
template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class U>
  explicit PageAllocator(const PageAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
  void deallocate(T* data, std::size_t count) noexcept { free_pages(data, count * sizeof(T)); }
  void construct(T* element) { ::new (static_cast<void*>(element)) T; }
  bool operator==(const PageAllocator&) const = default;
};

/// Bulk numbers on the host. Unlike std::vector's, `HostArray<T>(n)` and resize() do not zero.
template <class T>
using HostArray = std::vector<T, PageAllocator<T>>;

}  // namespace penta
