// Copies between global and local memory. C++17.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/tensor.h"

namespace AscendC {

/// For DataCopy, lengths and gaps count blocks of 32 bytes. For DataCopyPad, as in DataCopyExtParams.
struct DataCopyParams {
  DataCopyParams() = default;
  DataCopyParams(uint16_t count, uint16_t length, uint16_t sourceGap, uint16_t destinationGap)
      : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(destinationGap) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  uint16_t srcStride = 0;  // from the end of one piece to the start of the next
  uint16_t dstStride = 0;
};

/// The length, and the gap in global memory, count bytes. The gap in local memory counts blocks of 32 bytes.
struct DataCopyExtParams {
  DataCopyExtParams() = default;
  DataCopyExtParams(uint16_t count, uint32_t length, uint32_t sourceGap, uint32_t destinationGap, uint32_t reserved)
      : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(destinationGap), rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  uint32_t srcStride = 0;
  uint32_t dstStride = 0;
  uint32_t rsv = 0;
};

/// Elements to add on each side of every piece. Without `isPad` their values are undefined.
template <class T>
struct DataCopyPadExtParams {
  DataCopyPadExtParams() = default;
  DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
      : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue{};
};

/// The value is the element's bits.
using DataCopyPadParams = DataCopyPadExtParams<uint64_t>;

}  // namespace AscendC

namespace foothill::ascendc {

/// Equal pieces with gaps between them. All sizes are in bytes; a piece takes whole blocks of local memory.
struct Transfer {
  int64_t element;
  int64_t pieces;
  int64_t length;
  int64_t source_gap = 0;
  int64_t destination_gap = 0;
};

struct Padding {
  bool defined = false;
  int left = 0;  // elements
  int right = 0;
  uint64_t bits = 0;
};

/// DataCopy's forms of argument, checked.
Transfer WholeBlocks(const Call& call, int64_t element, uint64_t bytes);
Transfer WholeBlocksOfInt4(const Call& call, uint32_t count);
Transfer WholeBlocks(const Call& call, int64_t element, const AscendC::DataCopyParams& params);
Transfer AnyBytes(const Call& call, int64_t element, const AscendC::DataCopyExtParams& params, bool inbound);

void Move(const Call& call, const LocalPointer& to, const GlobalPointer& from, const Transfer& transfer,
          const Padding& padding = {});
void Move(const Call& call, const GlobalPointer& to, const LocalPointer& from, const Transfer& transfer);
void Move(const Call& call, const LocalPointer& to, const LocalPointer& from, const Transfer& transfer);

/// How this core's copies to global memory combine with what is there.
enum class Atomic : uint8_t { kNone, kAdd, kMax, kMin };
void SetAtomic(const Call& call, Atomic mode, aclDataType dtype);

template <class T>
Padding PaddingOf(const AscendC::DataCopyPadExtParams<T>& params) {
  Padding padding{params.isPad, params.leftPadding, params.rightPadding};
  static_assert(sizeof(T) <= sizeof padding.bits);
  std::memcpy(&padding.bits, &params.paddingValue, sizeof(T));
  return padding;
}

inline AscendC::DataCopyExtParams Extended(const AscendC::DataCopyParams& params) {
  return {params.blockCount, params.blockLen, params.srcStride, params.dstStride, 0};
}

}  // namespace foothill::ascendc

namespace AscendC {

/// Between a global and a local tensor, or two local ones. The length is rounded down to 32 bytes.
template <class T, template <class> class To, template <class> class From>
void DataCopy(const To<T>& dst, const From<T>& src, uint32_t count, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  const Call call{"DataCopy", site};
  Move(call, dst.pointer(), src.pointer(),
       std::is_same_v<T, int4b_t> ? WholeBlocksOfInt4(call, count) : WholeBlocks(call, alignof(T), BytesOf<T>(count)));
}

template <class T, template <class> class To, template <class> class From>
void DataCopy(const To<T>& dst, const From<T>& src, const DataCopyParams& params, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  const Call call{"DataCopy", site};
  Move(call, dst.pointer(), src.pointer(), WholeBlocks(call, alignof(T), params));
}

template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<foothill::ascendc::Exactly<T>>& padParams, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  const Call call{"DataCopyPad", site};
  Move(call, dst.pointer(), src.pointer(), AnyBytes(call, sizeof(T), params, true), PaddingOf(padParams));
}

template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& padParams, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  const Call call{"DataCopyPad", site};
  Move(call, dst.pointer(), src.pointer(), AnyBytes(call, sizeof(T), Extended(params), true), PaddingOf(padParams));
}

template <class T>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params,
                 foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  const Call call{"DataCopyPad", site};
  Move(call, dst.pointer(), src.pointer(), AnyBytes(call, sizeof(T), params, false));
}

template <class T>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
                 foothill::CallSite site = {}) {
  DataCopyPad(dst, src, foothill::ascendc::Extended(params), site);
}

template <class T>
void SetAtomicAdd(foothill::CallSite site = {}) {
  foothill::ascendc::SetAtomic({"SetAtomicAdd", site}, foothill::ascendc::Atomic::kAdd, foothill::ascendc::kDtypeOf<T>);
}

template <class T>
void SetAtomicMax(foothill::CallSite site = {}) {
  foothill::ascendc::SetAtomic({"SetAtomicMax", site}, foothill::ascendc::Atomic::kMax, foothill::ascendc::kDtypeOf<T>);
}

template <class T>
void SetAtomicMin(foothill::CallSite site = {}) {
  foothill::ascendc::SetAtomic({"SetAtomicMin", site}, foothill::ascendc::Atomic::kMin, foothill::ascendc::kDtypeOf<T>);
}

inline void SetAtomicNone(foothill::CallSite site = {}) {
  foothill::ascendc::SetAtomic({"SetAtomicNone", site}, foothill::ascendc::Atomic::kNone, ACL_FLOAT);
}

}  // namespace AscendC
