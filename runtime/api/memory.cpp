// Allocation, copies and fills.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "acl/acl.h"
#include "runtime/allocator.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/memory_owner.h"
#include "runtime/parallel.h"

using namespace foothill;

namespace {

constexpr int64_t kBytesPerRange = int64_t{1} << 20;
constexpr size_t kSmallBytes = kSmallWork * sizeof(float);

void Allocate(void** pointer, const char* argument, int device, size_t size) {
  void*& result = Required(pointer, argument);
  result = Allocator::Instance().Allocate(device, size);
}

void CheckRange(const void* pointer, const char* argument, size_t count) {
  if (count != 0 && pointer == nullptr) Fail(ACL_ERROR_INVALID_PARAM, argument, " must not be null");
  if (count > PTRDIFF_MAX) Fail(ACL_ERROR_INVALID_PARAM, "count must fit in the address space, got ", count);
}

void CheckRoom(size_t count, size_t room, const char* argument) {
  if (count > room) Fail(ACL_ERROR_INVALID_PARAM, "count must be at most ", argument, " (", room, "), got ", count);
}

/// A checked copy, ready to run.
class Copy {
 public:
  Copy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind)
      : to_(static_cast<std::byte*>(dst)),
        from_(static_cast<const std::byte*>(src)),
        count_(static_cast<int64_t>(count)),
        kind_(kind) {
    CheckRange(dst, "dst", count);
    CheckRange(src, "src", count);
    CheckRoom(count, destMax, "destMax");
    if (static_cast<unsigned>(kind) > ACL_MEMCPY_INTER_DEVICE_TO_DEVICE) {
      Fail(ACL_ERROR_INVALID_PARAM, "kind must be an aclrtMemcpyKind, got ", kind);
    }
  }

  void operator()() const {
    const bool overlaps = to_ < from_ + count_ && from_ < to_ + count_;
    ParallelRanges(count_, overlaps ? count_ : kBytesPerRange,
                   [this](int64_t begin, int64_t end) { std::memmove(to_ + begin, from_ + begin, end - begin); });
  }

  // Pageable memory is the caller's own, which it may reuse as soon as the call returns.
  bool WritesPageable() const { return MayBeOnHost(ACL_MEMCPY_HOST_TO_DEVICE) && !OwnerOf(to_); }
  bool ReadsPageable() const { return MayBeOnHost(ACL_MEMCPY_DEVICE_TO_HOST) && !OwnerOf(from_); }

  /// Reads the source now, and writes those bytes whenever it runs.
  void SnapshotSource() {
    snapshot_ = std::make_shared<const std::vector<std::byte>>(from_, from_ + count_);
    from_ = snapshot_->data();
  }

 private:
  bool MayBeOnHost(aclrtMemcpyKind unless) const {
    return kind_ != unless && kind_ != ACL_MEMCPY_DEVICE_TO_DEVICE && kind_ < ACL_MEMCPY_INNER_DEVICE_TO_DEVICE;
  }

  std::byte* to_;
  const std::byte* from_;
  int64_t count_;
  aclrtMemcpyKind kind_;
  std::shared_ptr<const std::vector<std::byte>> snapshot_;
};

/// A checked fill, ready to run.
auto Fill(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  CheckRange(devPtr, "devPtr", count);
  CheckRoom(count, maxCount, "maxCount");
  return [to = static_cast<std::byte*>(devPtr), value, count] {
    ParallelRanges(static_cast<int64_t>(count), kBytesPerRange,
                   [&](int64_t begin, int64_t end) { std::memset(to + begin, value, end - begin); });
  };
}

template <class Work>
void Enqueue(Stream& stream, const char* name, size_t bytes, std::span<void* const> operands, const Work& work) {
  if (bytes > kSmallBytes || !stream.TryRunNow(name, work)) stream.Submit({.name = name, .run = work}, operands);
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  return Guard(__func__, [&] { Allocate(devPtr, "devPtr", CurrentContext().device, size); });
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  return Guard(__func__, [&] { Allocate(devPtr, "devPtr", CurrentContext().device, size); });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return Guard(__func__, [&] { Allocate(hostPtr, "hostPtr", kPinnedHost, size); });
}

aclError aclrtFree(void* devPtr) {
  return Guard(__func__, [&] { Allocator::Instance().Free(devPtr, false, "devPtr"); });
}

aclError aclrtFreeHost(void* hostPtr) {
  return Guard(__func__, [&] { Allocator::Instance().Free(hostPtr, true, "hostPtr"); });
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
  return Guard(__func__, [&] {
    size_t& free_bytes = Required(free, "free");
    const uint64_t all = Required(total, "total") = CurrentSettings().device_memory;
    free_bytes = all - std::min(all, Allocator::Instance().BytesInUse(CurrentContext().device));
  });
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind) {
  return Guard(__func__, [&] { Copy(dst, destMax, src, count, kind)(); });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind,
                          aclrtStream stream) {
  return Guard(__func__, [&] {
    Copy copy(dst, destMax, src, count, kind);
    Stream& queue = StreamOf(stream);
    if (count == 0) return;
    const bool writes_pageable = copy.WritesPageable();
    bool wait = writes_pageable || copy.ReadsPageable();
    if (wait && queue.Capture()) {
      if (writes_pageable) {
        Fail(ACL_ERROR_RT_STREAM_CAPTURED, "dst must be device or pinned memory while the stream is capturing, got ",
             AddressText(dst));
      }
      copy.SnapshotSource();
      wait = false;
    }
    Enqueue(queue, "aclrtMemcpyAsync", count, std::array{dst, const_cast<void*>(src)}, copy);
    if (wait) queue.WaitFor(queue.Ticket());
  });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return Guard(__func__, [&] { Fill(devPtr, maxCount, value, count)(); });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
  return Guard(__func__, [&] {
    Enqueue(StreamOf(stream), "aclrtMemsetAsync", count, std::array{devPtr}, Fill(devPtr, maxCount, value, count));
  });
}
