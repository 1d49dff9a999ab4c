// TPipe, which shares out local memory, and the queues and buffers that it fills. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/sync.h"
#include "foothill/ascendc/tensor.h"

namespace AscendC {
class TPipe;
}  // namespace AscendC

namespace foothill::ascendc {

struct LocalBuffer {
  LocalPointer start;
  int64_t bytes = 0;

  template <class T>
  AscendC::LocalTensor<T> As() const {
    return {start, bytes};
  }
};

using QueueId = int32_t;
inline constexpr QueueId kNoQueue = -1;

struct QueueState {
  int queued;
  int idle;
};

void OpenPipe(const Call& call, AscendC::TPipe* pipe);
void ClosePipe(const AscendC::TPipe* pipe) noexcept;
void ResetPipe();
AscendC::TPipe* LivePipe();

LocalBuffer AddBuffer(const Call& call, int64_t bytes);
LocalBuffer UnassignedMemory();
LocalBuffer PartOf(const Call& call, const LocalBuffer& buffer, int64_t offset, int64_t bytes);

QueueId AddQueue(const Call& call, AscendC::TPosition position, int depth, int64_t buffers, int64_t bytes);
LocalBuffer TakeFromPool(const Call& call, QueueId queue);
void ReturnToPool(const Call& call, QueueId queue, const LocalPointer& tensor);
bool Enqueue(const Call& call, QueueId queue, const LocalPointer& tensor);
LocalBuffer Dequeue(const Call& call, QueueId queue);
QueueState StateOf(const Call& call, QueueId queue);

}  // namespace foothill::ascendc

namespace AscendC {

/// `Depth` bounds the tensors that are in the queue at once; the number of buffers is InitBuffer's.
template <TPosition Source, TPosition Destination, int32_t Depth, auto Mask = 0>
class TQueBind {
  using CallSite = foothill::CallSite;

 public:
  template <class T>
  LocalTensor<T> AllocTensor(CallSite site = {}) {
    return foothill::ascendc::TakeFromPool({"AllocTensor", site}, id_).template As<T>();
  }

  template <class T>
  void FreeTensor(const LocalTensor<T>& tensor, CallSite site = {}) {
    foothill::ascendc::ReturnToPool({"FreeTensor", site}, id_, tensor.pointer());
  }

  /// False if the queue is full.
  template <class T>
  bool EnQue(const LocalTensor<T>& tensor, CallSite site = {}) {
    return foothill::ascendc::Enqueue({"EnQue", site}, id_, tensor.pointer());
  }

  template <class T>
  LocalTensor<T> DeQue(CallSite site = {}) {
    return foothill::ascendc::Dequeue({"DeQue", site}, id_).template As<T>();
  }

  int32_t GetTensorCountInQue(CallSite site = {}) const { return State({"GetTensorCountInQue", site}).queued; }
  bool HasTensorInQue(CallSite site = {}) const { return State({"HasTensorInQue", site}).queued > 0; }
  bool VacantInQue(CallSite site = {}) const { return State({"VacantInQue", site}).queued < Depth; }
  bool HasIdleBuffer(CallSite site = {}) const { return State({"HasIdleBuffer", site}).idle > 0; }
  void FreeAllEvent() {}

 private:
  friend class TPipe;

  foothill::ascendc::QueueState State(const foothill::ascendc::Call& call) const {
    return foothill::ascendc::StateOf(call, id_);
  }

  foothill::ascendc::QueueId id_ = foothill::ascendc::kNoQueue;
};

template <TPosition Position, int32_t Depth, auto Mask = 0>
class TQue : public TQueBind<Position, Position, Depth, Mask> {};

template <TPosition Position = TPosition::LCM>
class TBuf {
  using CallSite = foothill::CallSite;

 public:
  template <class T>
  LocalTensor<T> Get() const {
    return buffer_.As<T>();
  }

  template <class T>
  LocalTensor<T> Get(uint32_t count, CallSite site = {}) const {
    return Part<T>({"Get", site}, count, 0);
  }

  /// `offset` is in bytes.
  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t count, uint32_t offset, CallSite site = {}) const {
    return Part<T>({"GetWithOffset", site}, count, offset);
  }

 private:
  friend class TPipe;

  template <class T>
  LocalTensor<T> Part(const foothill::ascendc::Call& call, uint32_t count, uint32_t offset) const {
    return foothill::ascendc::PartOf(call, buffer_, offset, foothill::ascendc::BytesOf<T>(count)).template As<T>();
  }

  foothill::ascendc::LocalBuffer buffer_;
};

class TPipe {
  using CallSite = foothill::CallSite;

 public:
  TPipe(CallSite site = {}) { foothill::ascendc::OpenPipe({"TPipe", site}, this); }  // NOLINT
  ~TPipe() { Destroy(); }
  TPipe(const TPipe&) = delete;
  TPipe& operator=(const TPipe&) = delete;

  /// Gives `queue` `count` buffers of `bytes` each, rounded up to 32.
  template <TPosition Source, TPosition Destination, int32_t Depth, auto Mask>
  bool InitBuffer(TQueBind<Source, Destination, Depth, Mask>& queue, int64_t count, int64_t bytes, CallSite site = {}) {
    const TPosition position = Source == TPosition::GM ? Destination : Source;
    queue.id_ = foothill::ascendc::AddQueue({"InitBuffer", site}, position, Depth, count, bytes);
    return true;
  }

  template <TPosition Position>
  bool InitBuffer(TBuf<Position>& buffer, int64_t bytes, CallSite site = {}) {
    buffer.buffer_ = foothill::ascendc::AddBuffer({"InitBuffer", site}, bytes);
    return true;
  }

  /// Takes back every buffer.
  void Reset() { foothill::ascendc::ResetPipe(); }

  /// The same, and makes way for another TPipe.
  void Destroy() { foothill::ascendc::ClosePipe(this); }

  /// An id that is not allocated, for a SetFlag and WaitFlag that follow at once.
  TEventID FetchEventID(HardEvent event, CallSite site = {}) {
    return foothill::ascendc::FindEventId({"FetchEventID", site}, event, false);
  }

  template <HardEvent Event>
  TEventID FetchEventID(CallSite site = {}) {
    return FetchEventID(Event, site);
  }

  template <HardEvent Event>
  TEventID AllocEventID(CallSite site = {}) {
    return foothill::ascendc::FindEventId({"AllocEventID", site}, Event, true);
  }

  template <HardEvent Event>
  void ReleaseEventID(TEventID id, CallSite site = {}) {
    foothill::ascendc::ReleaseEventId({"ReleaseEventID", site}, Event, id);
  }
};

/// All the local memory that no buffer has.
template <class T, TPosition Position>
bool PopStackBuffer(LocalTensor<T>& tensor) {
  tensor = foothill::ascendc::UnassignedMemory().As<T>();
  return true;
}

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() { return foothill::ascendc::LivePipe(); }

namespace AscendC {
using ::GetTPipePtr;
}  // namespace AscendC
