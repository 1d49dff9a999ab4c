// What the device's compiler builds in: qualifiers, the core's identity, tiling data and printing. C++17.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "foothill/ascendc/assert.h"
#include "foothill/ascendc/core.h"
#include "foothill/ascendc/core_macros.h"
#include "foothill/ascendc/tensor.h"

#define __global__
#define __aicore__
#define __host_aicore__
#define __gm__
#define __ubuf__
#define __cbuf__
#define __simd_callee__

#define GM_ADDR uint8_t*

/// Names the struct that GET_TILING_DATA declares.
#define REGISTER_TILING_DEFAULT(...) using FoothillTilingData [[maybe_unused]] = __VA_ARGS__
#define GET_TILING_DATA(variable, address) GET_TILING_DATA_WITH_STRUCT(FoothillTilingData, variable, address)
#define GET_TILING_DATA_WITH_STRUCT(Type, variable, address) \
  Type variable = ::foothill::ascendc::ReadTiling<Type>(address)  // NOLINT(bugprone-macro-parentheses)

#define PRINTF(...) ::AscendC::printf(__VA_ARGS__)

/// ascendc_assert(condition[, format, arguments...])
#define ascendc_assert(...) ::foothill::ascendc::Assert({"ascendc_assert", {}}, __VA_ARGS__)

namespace foothill::ascendc {

template <class T>
T ReadTiling(const void* address, CallSite site = {}) {
  T tiling;
  std::memcpy(static_cast<void*>(&tiling),
              ReadGlobal({"GET_TILING_DATA", site}, "the tiling", LocateGlobal(address), sizeof(T), 1), sizeof(T));
  return tiling;
}

/// std::printf, flushed, and without the compiler's view on a format that is not a literal.
void Print(const char* format, ...);

template <class T>
auto Printable(T value) {
  if constexpr (std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>) {
    return static_cast<float>(value);
  } else {
    return value;
  }
}

template <class Condition, class... Args>
void Assert(const Call& call, const Condition& condition, const char* format = "", Args... args) {
  if (condition) return;
  Print(format, Printable(args)...);
  Fault(call, "the condition must be true");
}

}  // namespace foothill::ascendc

using AscendC::bfloat16_t;
using AscendC::half;
using AscendC::int4b_t;

inline int64_t get_block_idx() { return foothill::ascendc::Self().index / foothill::ascendc::Self().per_block; }
inline int64_t get_block_num() { return foothill::ascendc::Self().blocks; }
inline int64_t get_subblockid() { return foothill::ascendc::Self().index % foothill::ascendc::Self().per_block; }
inline int64_t get_subblockdim() { return foothill::ascendc::Self().per_block; }

// With two types, these lose to std::min and std::max wherever both are visible and fit.
template <class A, class B>
constexpr std::common_type_t<A, B> min(A a, B b) {
  using Common = std::common_type_t<A, B>;
  return static_cast<Common>(b) < static_cast<Common>(a) ? static_cast<Common>(b) : static_cast<Common>(a);
}

template <class A, class B>
constexpr std::common_type_t<A, B> max(A a, B b) {
  using Common = std::common_type_t<A, B>;
  return static_cast<Common>(a) < static_cast<Common>(b) ? static_cast<Common>(b) : static_cast<Common>(a);
}

namespace AscendC {

/// Counts the cores of this one's kind, so up to twice GetBlockNum() on the vector cores of a 1:2 mix.
inline int64_t GetBlockIdx() { return foothill::ascendc::Self().index; }
inline int64_t GetBlockNum() { return get_block_num(); }
inline int64_t GetSubBlockIdx() { return get_subblockid(); }
inline int64_t GetSubBlockNum() { return get_subblockdim(); }
inline int64_t GetTaskRatio() { return get_subblockdim(); }
inline int64_t GetTaskRation() { return GetTaskRatio(); }

/// The framework keeps no part of a workspace for itself.
inline GM_ADDR GetUserWorkspace(GM_ADDR workspace) { return workspace; }
inline void SetSysWorkspace(GM_ADDR /*workspace*/) {}

struct AscendCUtils {
  /// Accepted and ignored: overflow gives infinity.
  static void SetOverflow(uint64_t /*mode*/) {}
};

[[noreturn]] inline void Trap(foothill::CallSite site = {}) { foothill::ascendc::Fault({"Trap", site}, "reached"); }

template <class... Args>
void printf(const char* format, Args... args) {
  foothill::ascendc::Print(format, foothill::ascendc::Printable(args)...);
}

}  // namespace AscendC
