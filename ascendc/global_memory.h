// What a kernel may touch of global memory, and what its cores have done to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "foothill/ascendc/core.h"
#include "runtime/extent.h"
#include "runtime/grid.h"

namespace foothill::ascendc {

/// The allocations behind a launch's arguments, noted when it is queued: the client may free them before it runs.
class Reach {
 public:
  explicit Reach(std::span<void* const> arguments);

  GlobalPointer Locate(const void* address, uint64_t declared_bytes) const;

 private:
  std::vector<Extent> extents_;
  bool has_host_memory_ = false;  // whose bounds nobody knows
};

/// Bytes that a core wrote without an atomic mode.
struct Written {
  uintptr_t begin;
  uintptr_t end;
  int participant;
  int64_t epoch;  // how often the core had waited for others
  Call call;
};

/// Shared by the cores of one launch.
class GlobalMemory {
 public:
  explicit GlobalMemory(const Reach& reach) : reach_(reach) {}

  const Reach& reach() const { return reach_; }

  void Add(std::span<const Written> writes);

  /// Once the cores are done.
  void WarnOfOverlappingWrites(const char* kernel, const Grid& grid);

 private:
  const Reach& reach_;
  std::mutex mutex_;
  std::vector<Written> writes_;
};

/// One core's use of it.
class GlobalView {
 public:
  GlobalView(GlobalMemory& memory, int participant) : memory_(memory), participant_(participant) {}

  const Reach& reach() const { return memory_.reach(); }

  /// Whether the core keeps returning to one address, and should let others run.
  bool SeemsToPoll(uintptr_t address);

  void NoteWrite(const Call& call, uintptr_t address, int64_t bytes);

  /// Later writes may be ordered after other cores' earlier ones.
  void NoteSynchronisation() { ++epoch_; }

  /// At the end of the kernel.
  void Publish() { memory_.Add(writes_); }

 private:
  GlobalMemory& memory_;
  const int participant_;
  int64_t epoch_ = 0;
  std::vector<Written> writes_;
  uint64_t reads_ = 0;
  uintptr_t watched_ = 0;
  uint64_t rereads_ = 0;
};

/// The `bytes` at `pointer`, checked. Up to `forgiven` of them past the allocation only warn.
std::byte* AccessGlobal(const Call& call, const char* operand, const GlobalPointer& pointer, int64_t bytes,
                        uint32_t alignment, int64_t forgiven = 0);

}  // namespace foothill::ascendc
