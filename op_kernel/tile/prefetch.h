// Software prefetch.
#pragma once

#include <cstdint>

namespace foothill::kernel {

/// Of the line `ahead` bytes after `base`, which may lie beyond its tensor.
inline void Prefetch(const void* base, int64_t ahead) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): no pointer may go there
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(base) + ahead));
}

}  // namespace foothill::kernel
