#include "core/host_array.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <limits>

#include "core/blocks.hpp"

namespace penta {
namespace {

constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20U;

}  // namespace

void* allocate_pages(std::size_t bytes) {
  if (bytes < huge_page) return ::operator new (round_up(bytes, page), std::align_val_t{page});
  if (bytes > std::numeric_limits<std::size_t>::max() / 4) throw std::bad_alloc();

  // Map one huge page too many, and give back what lies outside an aligned block.
  const std::size_t size = round_up(bytes, huge_page);
  void* mapped =
      mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = round_up(address, huge_page) - address;
  char* block = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(block + size, huge_page - lead);
  madvise(block, size, MADV_HUGEPAGE);
  return block;
}

void free_pages(void* pages, std::size_t bytes) noexcept {
  if (bytes < huge_page) {
    ::operator delete (pages, std::align_val_t{page});
  } else {
    munmap(pages, round_up(bytes, huge_page));
  }
}

}  // namespace penta
