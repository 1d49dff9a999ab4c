#include "runtime/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace foothill::inline internal {

size_t PageSize() { return sysconf(_SC_PAGESIZE); }

Mapping::Mapping(size_t size) : pages_(nullptr, Unmap{(size + PageSize() - 1) & -PageSize()}) {
  size = this->size();
  const size_t spare = size >= kHugePage ? kHugePage : 0;
  void* mapped = mmap(nullptr, size + spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  auto* first = static_cast<std::byte*>(mapped);
  if (spare != 0) {
    const size_t head = -reinterpret_cast<uintptr_t>(first) % kHugePage;
    if (head != 0) munmap(first, head);
    first += head;
    munmap(first + size, spare - head);
    madvise(first, size, MADV_HUGEPAGE);
  }
  pages_.reset(first);
}

void Mapping::Unmap::operator()(std::byte* pages) const { munmap(pages, size); }

}  // namespace foothill::inline internal
