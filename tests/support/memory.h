// Device and pinned memory for tests.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>

#include "acl/acl.h"
#include "tests/support/status.h"

namespace foothill::testing {

inline constexpr size_t kMiB = 1 << 20;

inline uint8_t* Device(size_t size) {
  void* memory = nullptr;
  Ok(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
  return static_cast<uint8_t*>(memory);
}

inline uint8_t* Pinned(size_t size) {
  void* memory = nullptr;
  Ok(aclrtMallocHost(&memory, size));
  return static_cast<uint8_t*>(memory);
}

inline size_t FreeBytes() {
  size_t free = 0;
  size_t total = 0;
  Ok(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  return free;
}

inline bool AllAre(const uint8_t* bytes, size_t size, uint8_t value) {
  return std::all_of(bytes, bytes + size, [&](uint8_t byte) { return byte == value; });
}

/// Whether the page at `address` is mapped and has memory behind it.
inline bool IsResident(void* address) {
  unsigned char state = 0;
  return mincore(address, 1, &state) == 0 && (state & 1) != 0;
}

}  // namespace foothill::testing
