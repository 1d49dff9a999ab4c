#include "tests/operators/harness/guarded_memory.h"

#include <sanitizer/asan_interface.h>

#include <algorithm>

#include "foothill/testing/run_operator.h"

namespace foothill::testing {
namespace {

constexpr uint8_t kPattern = 0xFB;  // a huge number in every float type, so that one read by mistake shows

}  // namespace

GuardedMemory::GuardedMemory(size_t size) : size_(size), block_(DeviceBytes(size + 2 * kGuard, kPattern)) {
  CloseGuards();
}

GuardedMemory::~GuardedMemory() { OpenGuards(); }

bool GuardedMemory::GuardsAreIntact() const {
  const auto intact = [](const std::byte* guard) {
    return std::count(guard, guard + kGuard, std::byte{kPattern}) == kGuard;
  };
  OpenGuards();
  const bool both = intact(block_.get()) && intact(data() + size_);
  CloseGuards();
  return both;
}

void GuardedMemory::CloseGuards() const {
  ASAN_POISON_MEMORY_REGION(block_.get(), kGuard);
  ASAN_POISON_MEMORY_REGION(data() + size_, kGuard);
}

void GuardedMemory::OpenGuards() const { ASAN_UNPOISON_MEMORY_REGION(block_.get(), size_ + 2 * kGuard); }

}  // namespace foothill::testing
