// Memory traffic that a kernel spreads through its arithmetic, so that neither waits for the other: while one block is
// computed in the cache, the next is prefetched and the one before is written past the cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "op_kernel/tile/block_copy.h"

namespace foothill::kernel {

struct Traffic {
  static constexpr int64_t kCachedBytes = 1 << 20;  // an operand up to this size is not worth prefetching

  struct Input {
    const std::byte* block;
    int64_t ahead;  // bytes to the next block, which is the one to prefetch
  };

  /// Whole cache lines of an output, and where their values wait.
  struct Delivery {
    std::byte* to;
    const std::byte* from;
    int64_t bytes;
  };

  /// Queues an output. Lines that it shares with its neighbours are written at once, and through the cache.
  void Post(int output, std::byte* to, const std::byte* from, int64_t size) {
    const int64_t head = std::min(size, static_cast<int64_t>(-reinterpret_cast<uintptr_t>(to) % kCacheLine));
    const int64_t end = head + (size - head) / kCacheLine * kCacheLine;
    std::memcpy(to, from, head);
    std::memcpy(to + end, from + end, size - end);
    deliveries[output] = {to + head, from + head, end - head};
  }

  /// Writes what the kernel has not.
  void Flush() {
    for (Delivery& delivery : deliveries) {
      if (done < delivery.bytes) StreamBytes(delivery.to + done, delivery.from + done, delivery.bytes - done);
      delivery.bytes = 0;
    }
    done = 0;
  }

  std::array<Input, 2> inputs{};
  std::array<Delivery, 2> deliveries{};
  int64_t bytes = 0;  // to move in each of those, at most
  int64_t done = 0;
  int64_t price = 0;  // the bytes that a kernel passes over for each line that it moves
};

}  // namespace foothill::kernel
