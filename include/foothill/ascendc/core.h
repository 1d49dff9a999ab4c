// The emulated core, as the inline layer of Ascend C and PTO sees it. Every check of a hardware rule is behind these
// functions, which are for use inside a kernel. C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "foothill/call_site.h"

namespace foothill::ascendc {

inline constexpr uint32_t kBlockBytes = 32;
inline constexpr uint32_t kLocalBytes = 192 << 10;

/// One call that a kernel makes, for messages.
struct Call {
  const char* name;
  CallSite site;
};

/// Ends the launch with "kernel <name>: block <index>, <file>:<line>: <call>: <text>". No destructor runs.
[[noreturn]] void Fault(const Call& call, std::string text);

/// Prints the same to stderr, once for each line and rule. `rule` is static text.
void Warn(const Call& call, const char* rule, const std::string& detail = {});

/// A place in local memory.
struct LocalPointer {
  static constexpr int32_t kNoBuffer = -1;

  int64_t address = 0;  // bytes from the start of local memory
  int32_t buffer = kNoBuffer;
  uint32_t lease = 0;  // which of the buffer's allocations this comes from

  constexpr LocalPointer operator+(int64_t bytes) const { return {address + bytes, buffer, lease}; }
};

/// Local memory that the kernel lays out itself.
LocalPointer PlaceLocal(const Call& call, int64_t address, int64_t bytes);

/// The `bytes` at `pointer`, which must be aligned, inside its buffer and not yet freed.
std::byte* AccessLocal(const Call& call, const char* operand, const LocalPointer& pointer, int64_t bytes,
                       uint32_t alignment = kBlockBytes);

struct TensorBounds;

/// A place in global memory, with the bounds of what it was derived from.
struct GlobalPointer {
  uintptr_t address = 0;
  uintptr_t begin = 0;  // of `tensor`, or else of the allocation
  uintptr_t end = 0;
  uintptr_t declared_end = UINTPTR_MAX;
  const TensorBounds* tensor = nullptr;

  constexpr GlobalPointer operator+(uint64_t bytes) const {
    return {address + bytes, begin, end, declared_end, tensor};
  }
};

/// `declared_bytes` is the size that the kernel claims for it, or 0.
GlobalPointer LocateGlobal(const void* address, uint64_t declared_bytes = 0);

/// The `bytes` at `pointer`, which must be inside its bounds. Repeated reads let other blocks run.
const std::byte* ReadGlobal(const Call& call, const char* operand, const GlobalPointer& pointer, int64_t bytes,
                            uint32_t alignment);
std::byte* WriteGlobal(const Call& call, const char* operand, const GlobalPointer& pointer, int64_t bytes,
                       uint32_t alignment);

/// Counts as a read of `address` by a kernel that may be polling it.
void Poll(const volatile void* address);

/// Which core this is.
struct Identity {
  bool cube;
  int index;         // among the cores of its kind
  int blocks;        // of the launch
  int per_block;     // cores of its kind in one block
  int cube_cores;    // of the launch
  int vector_cores;  // likewise
};

const Identity& Self();

}  // namespace foothill::ascendc
