// A launch's accesses to global memory.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "ascendc/reach.h"
#include "foothill/ascendc/core.h"
#include "runtime/grid.h"

namespace foothill::ascendc {

/// aclrtMalloc pads every allocation on a device, and kernels that round a row up to whole blocks rely on that.
inline constexpr int64_t kForgivenBytes = kBlockBytes - 1;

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
  explicit GlobalMemory(const Reach& reach) : reach_(reach) { reach.FillRedZones(); }

  const Reach& reach() const { return reach_; }

  void Add(std::span<const Written> writes);

  /// An access has reached up to kForgivenBytes past its bounds.
  void NotePaddingUsed() { padding_used_ = true; }

  /// Once the cores are done.
  void CheckRedZones() const { reach_.CheckRedZones(padding_used_ ? kForgivenBytes : 0); }
  void WarnOfOverlappingWrites(const char* kernel, const Grid& grid);

 private:
  const Reach& reach_;
  std::atomic<bool> padding_used_ = false;
  std::mutex mutex_;
  std::vector<Written> writes_;
};

/// One core's use of it.
class GlobalView {
 public:
  GlobalView(GlobalMemory& memory, int participant) : memory_(memory), participant_(participant) {}

  const Reach& reach() const { return memory_.reach(); }
  void NotePaddingUsed() { memory_.NotePaddingUsed(); }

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

/// The `bytes` at `pointer`, checked. Up to `forgiven` of them past its bounds only warn.
std::byte* AccessGlobal(const Call& call, const char* operand, const GlobalPointer& pointer, int64_t bytes,
                        uint32_t alignment, int64_t forgiven = 0);

/// The same, for writing.
std::byte* AccessGlobalToWrite(const Call& call, const char* operand, const GlobalPointer& pointer, int64_t bytes,
                               uint32_t alignment, int64_t forgiven = 0);

}  // namespace foothill::ascendc
