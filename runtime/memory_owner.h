// Which of the runtime's allocations an address belongs to.
#pragma once

#include <memory>
#include <optional>

#include "runtime/allocator.h"
#include "runtime/virtual_memory.h"

namespace foothill::inline internal {

/// Keeps the block or reservation around `pointer` accessible and out of reuse. Null for the client's own memory.
inline std::shared_ptr<const void> OwnerOf(const void* pointer) {
  std::shared_ptr<const void> block = Allocator::Instance().Hold(pointer);
  return block ? block : VirtualMemory::Instance().Hold(pointer);
}

inline std::optional<Extent> ExtentOf(const void* pointer) {
  const std::optional<Extent> block = Allocator::Instance().Find(pointer);
  return block ? block : VirtualMemory::Instance().Find(pointer);
}

}  // namespace foothill::inline internal
