// The exported functions on local memory, each for the current core.
#include "foothill/ascendc/pipe.h"

#include "ascendc/running_core.h"

namespace foothill::ascendc {
namespace {

LocalMemory& Local() { return RunningCore::Current().local; }

}  // namespace

void OpenPipe(const Call& call, AscendC::TPipe* pipe) { Local().OpenPipe(call, pipe); }
void ResetPipe() { Local().ResetPipe(); }
AscendC::TPipe* LivePipe() { return Local().LivePipe(); }

// A static TPipe outlives its kernel.
void ClosePipe(const AscendC::TPipe* pipe) noexcept {
  if (RunningCore* core = RunningCore::Find()) core->local.ClosePipe(pipe);
}

LocalBuffer AddBuffer(const Call& call, int64_t bytes) { return Local().AddBuffer(call, bytes); }
LocalBuffer UnassignedMemory() { return Local().UnassignedMemory(); }
LocalPointer PlaceLocal(const Call& call, int64_t address, int64_t bytes) {
  return Local().Place(call, address, bytes);
}

LocalBuffer PartOf(const Call& call, const LocalBuffer& buffer, int64_t offset, int64_t bytes) {
  AccessLocal(call, "the tensor", buffer.start + offset, bytes);
  return {buffer.start + offset, bytes};
}

QueueId AddQueue(const Call& call, AscendC::TPosition position, int depth, int64_t buffers, int64_t bytes) {
  return Local().AddQueue(call, position, depth, buffers, bytes);
}

LocalBuffer TakeFromPool(const Call& call, QueueId queue) { return Local().TakeFromPool(call, queue); }
LocalBuffer Dequeue(const Call& call, QueueId queue) { return Local().Dequeue(call, queue); }
QueueState StateOf(const Call& call, QueueId queue) { return Local().StateOf(call, queue); }
bool Enqueue(const Call& call, QueueId queue, const LocalPointer& tensor) {
  return Local().Enqueue(call, queue, tensor);
}

void ReturnToPool(const Call& call, QueueId queue, const LocalPointer& tensor) {
  Local().ReturnToPool(call, queue, tensor);
}

std::byte* AccessLocal(const Call& call, const char* operand, const LocalPointer& pointer, int64_t bytes,
                       uint32_t alignment) {
  return Local().Access(call, operand, pointer, bytes, alignment);
}

}  // namespace foothill::ascendc
