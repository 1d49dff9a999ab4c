// Synchronisation between the pipelines of one core, and between cores. C++17.
//
// Every instruction completes before the next starts, so flags order nothing here; they are checked for pairing.
#pragma once

#include <cstdint>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/tensor.h"

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX };
enum event_t : int { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace foothill::ascendc {

inline constexpr int kPipes = PIPE_FIX + 1;

constexpr uint8_t Route(pipe_t from, pipe_t to) { return static_cast<uint8_t>(from * kPipes + to); }

}  // namespace foothill::ascendc

namespace AscendC {

using TEventID = int8_t;

/// From the pipeline that sets a flag to the one that waits for it.
enum class HardEvent : uint8_t {
  S_V = foothill::ascendc::Route(PIPE_S, PIPE_V),
  S_MTE2 = foothill::ascendc::Route(PIPE_S, PIPE_MTE2),
  S_MTE3 = foothill::ascendc::Route(PIPE_S, PIPE_MTE3),
  V_S = foothill::ascendc::Route(PIPE_V, PIPE_S),
  V_V = foothill::ascendc::Route(PIPE_V, PIPE_V),
  V_MTE2 = foothill::ascendc::Route(PIPE_V, PIPE_MTE2),
  V_MTE3 = foothill::ascendc::Route(PIPE_V, PIPE_MTE3),
  MTE2_S = foothill::ascendc::Route(PIPE_MTE2, PIPE_S),
  MTE2_V = foothill::ascendc::Route(PIPE_MTE2, PIPE_V),
  MTE2_MTE3 = foothill::ascendc::Route(PIPE_MTE2, PIPE_MTE3),
  MTE3_S = foothill::ascendc::Route(PIPE_MTE3, PIPE_S),
  MTE3_V = foothill::ascendc::Route(PIPE_MTE3, PIPE_V),
  MTE3_MTE2 = foothill::ascendc::Route(PIPE_MTE3, PIPE_MTE2),
};

enum class CacheLine : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

}  // namespace AscendC

namespace foothill::ascendc {

void RaiseFlag(const Call& call, AscendC::HardEvent event, int64_t id);
void ConsumeFlag(const Call& call, AscendC::HardEvent event, int64_t id);
AscendC::TEventID FindEventId(const Call& call, AscendC::HardEvent event, bool allocate);
void ReleaseEventId(const Call& call, AscendC::HardEvent event, int64_t id);

/// The cores that meet at a barrier. Those of the other kind pass it without waiting.
enum class Cores : uint8_t { kAll, kCube, kVector };

void HardBarrier(const Call& call, Cores cores);

/// A barrier among the first `used` of `cores`, or all if that is 0, on zeroed global memory: a counter for each in a
/// slot of 32 bytes, or else one for all.
void SoftBarrier(const Call& call, Cores cores, const GlobalPointer& slots, int64_t used);
void CountingBarrier(const Call& call, Cores cores, const GlobalPointer& counter, int64_t used);

/// Waits until the flag of `block` and `event` in `flags` is not `value`, then gives it that value.
void FlipBlockFlag(const Call& call, const GlobalPointer& flags, int64_t block, int64_t event, int32_t value);

}  // namespace foothill::ascendc

inline void pipe_barrier(pipe_t /*pipe*/) {}

inline void set_flag(pipe_t from, pipe_t to, int64_t id, foothill::CallSite site = {}) {
  foothill::ascendc::RaiseFlag({"set_flag", site}, AscendC::HardEvent{foothill::ascendc::Route(from, to)}, id);
}

inline void wait_flag(pipe_t from, pipe_t to, int64_t id, foothill::CallSite site = {}) {
  foothill::ascendc::ConsumeFlag({"wait_flag", site}, AscendC::HardEvent{foothill::ascendc::Route(from, to)}, id);
}

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

/// A loop that polls through a plain pointer must call this, as on the device; it is where other blocks get to run.
inline void dcci(const volatile void* address, uint64_t /*extent*/ = 0, uint64_t /*destination*/ = 0) {
  foothill::ascendc::Poll(address);
}

inline void dsb(mem_dsb_t /*memory*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

inline void set_ffts_base_addr(uint64_t /*address*/) {}

namespace AscendC {

template <pipe_t Pipe>
void PipeBarrier() {}

template <HardEvent Event>
void SetFlag(int32_t id, foothill::CallSite site = {}) {
  foothill::ascendc::RaiseFlag({"SetFlag", site}, Event, id);
}

template <HardEvent Event>
void WaitFlag(int32_t id, foothill::CallSite site = {}) {
  foothill::ascendc::ConsumeFlag({"WaitFlag", site}, Event, id);
}

template <class T, CacheLine Extent, DcciDst Destination = DcciDst::CACHELINE_ALL>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& tensor) {
  foothill::ascendc::Poll(tensor.GetPhyAddr());
}

template <bool isAIVOnly = true>
void SyncAll(foothill::CallSite site = {}) {
  using foothill::ascendc::Cores;
  foothill::ascendc::HardBarrier({"SyncAll", site}, isAIVOnly ? Cores::kVector : Cores::kAll);
}

/// Both workspaces hold 32 bytes for each vector core, and the global one starts as zeros.
template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t usedCores = 0,
             foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  static_assert(isAIVOnly, "the soft form of SyncAll is for vector cores only");
  const Call call{"SyncAll", site};
  const int64_t cores = usedCores > 0 ? usedCores : Self().vector_cores;
  if (!Self().cube) AccessLocal(call, "ubWorkspace", ubWorkspace.pointer(), cores * kBlockBytes);
  SoftBarrier(call, Cores::kVector, gmWorkspace.pointer(), usedCores);
}

/// Raises the flag of block `blockIdx`, once the last IBWait has lowered it. `gmWorkspace` starts as zeros.
template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx,
           int32_t eventID, foothill::CallSite site = {}) {
  foothill::ascendc::AccessLocal({"IBSet", site}, "ubWorkspace", ubWorkspace.pointer(), foothill::ascendc::kBlockBytes);
  foothill::ascendc::FlipBlockFlag({"IBSet", site}, gmWorkspace.pointer(), blockIdx, eventID, 1);
}

template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx,
            int32_t eventID, foothill::CallSite site = {}) {
  foothill::ascendc::AccessLocal({"IBWait", site}, "ubWorkspace", ubWorkspace.pointer(),
                                 foothill::ascendc::kBlockBytes);
  foothill::ascendc::FlipBlockFlag({"IBWait", site}, gmWorkspace.pointer(), blockIdx, eventID, 0);
}

}  // namespace AscendC
