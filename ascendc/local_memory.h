// One core's unified buffer, and what a TPipe has made of it.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "foothill/ascendc/pipe.h"

namespace foothill::ascendc {

/// Memory that the kernel has not written is all ones: NaN in every float type, and -1.
inline constexpr int kPoisonByte = 0xFF;

/// The members are the functions of the same names in foothill/ascendc/pipe.h and core.h.
class LocalMemory {
 public:
  LocalMemory();
  ~LocalMemory();
  LocalMemory(const LocalMemory&) = delete;
  LocalMemory& operator=(const LocalMemory&) = delete;

  void OpenPipe(const Call& call, AscendC::TPipe* pipe);
  void ClosePipe(const AscendC::TPipe* pipe);
  void ResetPipe();
  AscendC::TPipe* LivePipe() const { return pipe_; }

  LocalBuffer AddBuffer(const Call& call, int64_t bytes);
  LocalBuffer UnassignedMemory();
  LocalPointer Place(const Call& call, int64_t address, int64_t bytes);

  QueueId AddQueue(const Call& call, AscendC::TPosition position, int depth, int64_t buffers, int64_t bytes);
  LocalBuffer TakeFromPool(const Call& call, QueueId id);
  void ReturnToPool(const Call& call, QueueId id, const LocalPointer& tensor);
  bool Enqueue(const Call& call, QueueId id, const LocalPointer& tensor);
  LocalBuffer Dequeue(const Call& call, QueueId id);
  QueueState StateOf(const Call& call, QueueId id);

  std::byte* Access(const Call& call, const char* operand, const LocalPointer& pointer, int64_t bytes,
                    uint32_t alignment);

 private:
  static constexpr int kMostBuffers = 64;
  static constexpr int kMostPerPosition = 8;

  enum class State : uint8_t {
    kPlaced,    // by the kernel itself, for as long as it runs
    kScratch,   // a TBuf's
    kIdle,      // in its queue's pool
    kTaken,     // by AllocTensor
    kQueued,    // by EnQue
    kDequeued,  // by DeQue
    kReleased,  // with its pipe
  };

  struct Buffer {
    int64_t address;
    int64_t bytes;
    State state;
    uint32_t lease = 0;
    CallSite taken_at = {};
    CallSite freed_at = {};
  };

  struct Queue {
    AscendC::TPosition position;
    int depth;
    int first_buffer;
    int buffers;
    int next_to_take = 0;  // in turn, as on the device
    absl::InlinedVector<int, kMostPerPosition> waiting = {};
  };

  struct Storage;
  class StoragePool;

  int32_t Assign(const Call& call, int64_t bytes, State state);
  int32_t Cover(int64_t address, int64_t bytes, State state);
  LocalBuffer Whole(int32_t index) const;
  Queue& QueueOf(const Call& call, QueueId id);
  Buffer& BufferOf(const Call& call, const char* operand, const LocalPointer& pointer);
  Buffer& MemberOf(const Call& call, const Queue& queue, const LocalPointer& tensor);

  std::unique_ptr<Storage> storage_;
  int64_t poisoned_ = 0;  // bytes from the start
  std::vector<Buffer> buffers_;
  std::vector<Queue> queues_;

  // Of the live pipe. Buffers and queues of earlier ones stay in the lists, so that their use is recognised.
  AscendC::TPipe* pipe_ = nullptr;
  int64_t assigned_bytes_ = 0;
  int assigned_buffers_ = 0;
  size_t first_buffer_ = 0;
  size_t first_queue_ = 0;
};

}  // namespace foothill::ascendc
