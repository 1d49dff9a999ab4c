// Software prefetch.
#pragma once

#include <cstdint>

namespace foothill::kernel {

enum class CacheLevel : uint8_t { kSecond = 2, kFirst = 3 };  // as the compiler numbers them

/// Of the line `ahead` bytes after `base`, which may lie beyond its tensor.
template <CacheLevel Into = CacheLevel::kFirst>
void Prefetch(const void* base, int64_t ahead) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): no pointer may go there
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(base) + ahead), 0,
                     static_cast<int>(Into));
}

}  // namespace foothill::kernel
