// Typed views of local and global memory. C++17.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/scalar_types.h"

namespace foothill::ascendc {
template <class T, class Kind>
struct Expression;
}  // namespace foothill::ascendc

namespace AscendC {

/// The positions of the unified buffer. Those of the cube unit are not offered.
enum class TPosition : int32_t { GM, VECIN, VECOUT, VECCALC, LCM = VECCALC };
using QuePosition = TPosition;

enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC };
enum class CacheMode : uint8_t { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL };

inline constexpr int32_t K_MAX_SHAPE_DIM = 8;

struct ShapeInfo {
  ShapeInfo() = default;
  ShapeInfo(uint8_t rank, const uint32_t* dims, uint8_t originalRank, const uint32_t* originalDims, DataFormat format)
      : shapeDim(rank), originalShapeDim(originalRank), dataFormat(format) {
    std::copy_n(dims, std::min<int32_t>(rank, K_MAX_SHAPE_DIM), shape);
    std::copy_n(originalDims, std::min<int32_t>(originalRank, K_MAX_SHAPE_DIM), originalShape);
  }
  ShapeInfo(uint8_t rank, const uint32_t* dims, DataFormat format = DataFormat::ND)
      : ShapeInfo(rank, dims, rank, dims, format) {}

  uint32_t shape[K_MAX_SHAPE_DIM] = {};
  uint32_t originalShape[K_MAX_SHAPE_DIM] = {};
  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  DataFormat dataFormat = DataFormat::ND;
};

/// What bounds an access is the tensor's buffer, as on the device, and not its size.
template <class T>
class LocalTensor {
  using CallSite = foothill::CallSite;
  using Pointer = foothill::ascendc::LocalPointer;

 public:
  using PrimType = T;

  LocalTensor() = default;
  LocalTensor(const Pointer& start, int64_t bytes) : pointer_(start), bytes_(bytes) {}

  /// `count` elements at byte `address`, for a kernel that lays out local memory without a TPipe.
  LocalTensor(TPosition /*position*/, uint32_t address, uint32_t count, CallSite site = {})
      : LocalTensor(foothill::ascendc::PlaceLocal({"LocalTensor", site}, address, Bytes(count)), Bytes(count)) {}

  /// Writes the elements, whereas assigning a tensor only changes the view.
  template <class Source, class Kind>
  LocalTensor& operator=(const foothill::ascendc::Expression<Source, Kind>& expression) {
    expression.StoreIn(*this);
    return *this;
  }

  LocalTensor operator[](uint32_t offset) const { return {pointer_ + Bytes(offset), bytes_ - Bytes(offset)}; }

  T GetValue(uint32_t index, CallSite site = {}) const {
    T value;
    std::memcpy(&value, Element({"GetValue", site}, index), sizeof(T));
    return value;
  }

  template <class Value>
  void SetValue(uint32_t index, Value value, CallSite site = {}) const {
    const auto element = static_cast<T>(value);
    std::memcpy(Element({"SetValue", site}, index), &element, sizeof(T));
  }

  T& operator()(uint32_t index, CallSite site = {}) const {
    return *reinterpret_cast<T*>(Element({"operator()", site}, index));
  }

  /// In elements.
  uint32_t GetSize() const { return static_cast<uint32_t>(foothill::ascendc::CountOf<T>(GetLength())); }
  void SetSize(uint32_t count) { bytes_ = Bytes(count); }

  /// In bytes.
  uint32_t GetLength() const { return static_cast<uint32_t>(std::max<int64_t>(bytes_, 0)); }

  template <class Other>
  LocalTensor<Other> ReinterpretCast() const {
    return {pointer_, bytes_};
  }

  /// An address in the host's memory, through which nothing is checked.
  uint64_t GetPhyAddr(uint32_t offset = 0, CallSite site = {}) const {
    return reinterpret_cast<uintptr_t>(
        foothill::ascendc::AccessLocal({"GetPhyAddr", site}, "the tensor", pointer_ + Bytes(offset), 0, 1));
  }

  const Pointer& pointer() const { return pointer_; }

 private:
  static int64_t Bytes(uint32_t count) { return static_cast<int64_t>(foothill::ascendc::BytesOf<T>(count)); }

  std::byte* Element(const foothill::ascendc::Call& call, uint32_t index) const {
    static_assert(!std::is_same_v<T, int4b_t>, "int4b_t elements have no address; use ReinterpretCast<uint8_t>()");
    return foothill::ascendc::AccessLocal(call, "the element", pointer_ + Bytes(index), sizeof(T), alignof(T));
  }

  Pointer pointer_;
  int64_t bytes_ = 0;
};

template <class T>
class GlobalTensor {
  using CallSite = foothill::CallSite;
  using Pointer = foothill::ascendc::GlobalPointer;

 public:
  using PrimType = T;

  GlobalTensor() = default;

  /// `count` is optional: the allocation is what bounds an access.
  void SetGlobalBuffer(const T* buffer, uint64_t count = 0) {
    pointer_ = foothill::ascendc::LocateGlobal(buffer, Bytes(count));
    count_ = count;
  }

  GlobalTensor operator[](uint64_t offset) const {
    return {pointer_ + Bytes(offset), count_ - std::min(count_, offset)};
  }

  T GetValue(uint64_t index, CallSite site = {}) const {
    T value;
    std::memcpy(&value, Read({"GetValue", site}, index), sizeof(T));
    return value;
  }

  void SetValue(uint64_t index, T value, CallSite site = {}) const {
    std::memcpy(foothill::ascendc::WriteGlobal({"SetValue", site}, "the element", pointer_ + Bytes(index), sizeof(T),
                                               alignof(T)),
                &value, sizeof(T));
  }

  T& operator()(uint64_t index, CallSite site = {}) const {
    return *reinterpret_cast<T*>(const_cast<std::byte*>(Read({"operator()", site}, index)));
  }

  uint64_t GetSize() const { return count_; }

  /// Nothing is checked through this.
  T* GetPhyAddr(uint64_t offset = 0) const { return reinterpret_cast<T*>(pointer_.address + Bytes(offset)); }

  void SetL2CacheHint(CacheMode /*mode*/) const {}

  const Pointer& pointer() const { return pointer_; }

 private:
  GlobalTensor(const Pointer& start, uint64_t count) : pointer_(start), count_(count) {}

  static uint64_t Bytes(uint64_t count) { return foothill::ascendc::BytesOf<T>(count); }

  const std::byte* Read(const foothill::ascendc::Call& call, uint64_t index) const {
    return foothill::ascendc::ReadGlobal(call, "the element", pointer_ + Bytes(index), sizeof(T), alignof(T));
  }

  Pointer pointer_;
  uint64_t count_ = 0;
};

}  // namespace AscendC
