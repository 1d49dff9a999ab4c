// The checker's record of allocations, live and recently freed.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/check/call_stack.h"

namespace foothill::inline internal::check {

/// A block from aclrtMalloc or aclrtMallocHost, or a mapping in a reservation.
struct Allocation {
  uintptr_t begin = 0;
  uint64_t size = 0;
  uint64_t accessible = 0;  // with the slack that follows it
  int device = 0;           // or kPinnedHost
  bool is_mapping = false;
  CallStack made = {};
  CallStack freed = {};
  bool owned = true;  // by this process's client, which must free it

  uintptr_t end() const { return begin + size; }
  bool IsFreed() const { return !freed.empty(); }

  /// "bytes [0, 64) of a 32-byte allocation on device 0".
  std::string Describe(uintptr_t first, uintptr_t last) const;
};

class MemoryMap {
 public:
  /// Replaces what was known of these addresses.
  void Add(const Allocation& allocation);
  void Forget(uintptr_t begin, uintptr_t end);
  void Disown();

  /// The allocation that `address` lies in, or in the slack of. Null for the client's own memory.
  Allocation* Around(uintptr_t address);

  /// The last of the adjacent live mappings that lead from `first` towards `end`.
  const Allocation& Follow(const Allocation& first, uintptr_t end) const;

  /// Keeps a freed block's addresses from reuse, so that a late use is recognised. Returns the blocks that this pushes
  /// out, for the caller to drop.
  [[nodiscard]] std::vector<std::shared_ptr<const void>> Quarantine(const Allocation& allocation,
                                                                    std::shared_ptr<const void> block,
                                                                    uint64_t resident_bytes);

  const std::map<uintptr_t, Allocation>& allocations() const { return allocations_; }

 private:
  struct Quarantined {
    uintptr_t begin;
    std::shared_ptr<const void> block;
    uint64_t cost;
  };

  std::map<uintptr_t, Allocation> allocations_;
  std::deque<Quarantined> quarantine_;
  uint64_t quarantine_cost_ = 0;
};

}  // namespace foothill::inline internal::check
