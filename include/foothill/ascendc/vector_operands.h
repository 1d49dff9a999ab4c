// What the vector instructions share: masks, repeats and strides. C++17.
//
// An instruction works in repeats of 8 blocks of 32 bytes, and a mask selects the lanes of each repeat that take part.
// Strides count blocks, from start to start.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/tensor.h"

namespace AscendC {

inline constexpr int32_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr int32_t DEFAULT_BLK_NUM = 8;
inline constexpr int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr uint8_t MAX_REPEAT_TIMES = 255;

/// The mask argument of a call with isSetMask = false, which takes its mask from SetVectorMask.
inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {};

enum class MaskMode : uint8_t { NORMAL, COUNTER };

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint8_t dstRepeat, uint8_t srcRepeat)
      : dstBlkStride(dstBlock), srcBlkStride(srcBlock), dstRepStride(dstRepeat), srcRepStride(srcRepeat) {}

  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat,
                               uint8_t src0Repeat, uint8_t src1Repeat)
      : dstBlkStride(dstBlock),
        src0BlkStride(src0Block),
        src1BlkStride(src1Block),
        dstRepStride(dstRepeat),
        src0RepStride(src0Repeat),
        src1RepStride(src1Repeat) {}

  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
};

}  // namespace AscendC

namespace foothill::ascendc {

/// A mask argument in either form: a number of leading lanes, or an array with a bit for each lane.
struct LaneMask {
  template <class Count, class = std::enable_if_t<std::is_convertible_v<Count, int64_t>>>
  constexpr LaneMask(Count count) : leading(static_cast<int64_t>(count)) {}  // NOLINT(google-explicit-constructor)
  constexpr LaneMask(const uint64_t* bits) : words(bits) {}                  // NOLINT(google-explicit-constructor)

  int64_t leading = 0;
  const uint64_t* words = nullptr;  // the second is read for 16-bit types only
};

/// The elements that a call asks for: a count of them, or a mask and a number of repeats.
struct Lanes {
  constexpr Lanes(int64_t count, bool sets = true)  // NOLINT(google-explicit-constructor)
      : mask(count), counted(true), sets_mask(sets) {}
  constexpr Lanes(LaneMask each, int64_t times, bool sets) : mask(each), repeats(times), sets_mask(sets) {}

  LaneMask mask;
  int64_t repeats = 0;
  bool counted = false;
  bool sets_mask;
};

/// A tensor as one instruction walks it. The count forms ignore the strides.
struct Operand {
  template <class T>
  Operand(const char* role, const AscendC::LocalTensor<T>& tensor, int64_t block = AscendC::DEFAULT_BLK_STRIDE,
          int64_t repeat = AscendC::DEFAULT_REPEAT_STRIDE)
      : name(role), pointer(tensor.pointer()), dtype(kDtypeOf<T>), block_stride(block), repeat_stride(repeat) {}

  const char* name;
  LocalPointer pointer;
  aclDataType dtype;
  int64_t block_stride;
  int64_t repeat_stride;
};

/// An element of any type.
struct Scalar {
  Scalar() = default;

  template <class T>
  explicit Scalar(const T& value) {
    static_assert(sizeof value <= sizeof bytes);
    std::memcpy(bytes, &value, sizeof value);
  }

  std::byte bytes[8] = {};
};

void SetMaskMode(AscendC::MaskMode mode);
void SetMaskBits(uint64_t high, uint64_t low);
void SetMaskLength(const Call& call, AscendC::MaskMode mode, aclDataType dtype, int64_t length);

}  // namespace foothill::ascendc

namespace AscendC {

/// From here on a mask counts the elements of all repeats together, and the number of repeats is ignored.
inline void SetMaskCount() { foothill::ascendc::SetMaskMode(MaskMode::COUNTER); }
inline void SetMaskNorm() { foothill::ascendc::SetMaskMode(MaskMode::NORMAL); }
inline void ResetMask() { foothill::ascendc::SetMaskBits(UINT64_MAX, UINT64_MAX); }

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t maskHigh, uint64_t maskLow) {
  foothill::ascendc::SetMaskBits(maskHigh, maskLow);
}

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int64_t len, foothill::CallSite site = {}) {
  foothill::ascendc::SetMaskLength({"SetVectorMask", site}, mode, foothill::ascendc::kDtypeOf<T>, len);
}

}  // namespace AscendC
