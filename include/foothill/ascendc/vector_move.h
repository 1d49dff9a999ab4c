// Instructions that fill, copy and rearrange local memory. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_operation.h"

namespace AscendC {

struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat)
      : dstStride(dstBlock), srcStride(srcBlock), dstRepeatSize(dstRepeat), srcRepeatSize(srcRepeat) {}

  uint16_t dstStride = DEFAULT_BLK_STRIDE;
  uint16_t srcStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE;
  uint16_t srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() = default;
  constexpr BrcbRepeatParams(uint16_t dstBlock, uint16_t dstRepeat) : dstBlkStride(dstBlock), dstRepStride(dstRepeat) {}

  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

struct GatherMaskParams {
  constexpr GatherMaskParams() = default;
  constexpr GatherMaskParams(uint8_t src0Block, uint16_t repeats, uint16_t src0Repeat, uint8_t src1Repeat)
      : src0BlockStride(src0Block), repeatTimes(repeats), src0RepeatStride(src0Repeat), src1RepeatStride(src1Repeat) {}

  uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

}  // namespace AscendC

namespace foothill::ascendc {

void CopyRepeats(const Call& call, const Lanes& lanes, const Operand& dst, const Operand& src);
void CountFrom(const Call& call, const Lanes& lanes, const Operand& dst, const Scalar& first);
void FillBlocks(const Call& call, int64_t repeats, const Operand& dst, const Operand& src);
void GatherAt(const Call& call, const Lanes& lanes, const Operand& dst, const Operand& src, const Operand& offsets,
              int64_t base);

/// The arguments of GatherMask.
struct Sieve {
  template <class T>
  Sieve(const AscendC::LocalTensor<T>& to, const AscendC::LocalTensor<T>& from, bool reduceMode, int64_t mask,
        const AscendC::GatherMaskParams& params)
      : dst("dst", to),
        src("src0", from, params.src0BlockStride, params.src0RepeatStride),
        dst_bytes(to.GetLength()),
        src_bytes(from.GetLength()),
        counted(reduceMode),
        count(mask),
        repeats(params.repeatTimes) {}

  Operand dst;
  Operand src;
  int64_t dst_bytes;
  int64_t src_bytes;
  bool counted;
  int64_t count;
  int64_t repeats;
};

/// Both return the number of elements kept.
uint64_t Sift(const Call& call, const Sieve& sieve, int64_t pattern);
uint64_t Sift(const Call& call, const Sieve& sieve, const Operand& pattern);

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Duplicate(const LocalTensor<T>& dst, foothill::ascendc::Exactly<T> scalar, int64_t count,
               foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  Elementwise({"Duplicate", site}, Operation::kCopy, count, {"dst", dst}, {}, Scalar(scalar));
}

template <class T, bool isSetMask = true>
void Duplicate(const LocalTensor<T>& dst, foothill::ascendc::Exactly<T> scalar, foothill::ascendc::LaneMask mask,
               int64_t repeatTime, uint16_t dstBlockStride, uint8_t dstRepeatStride, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  Elementwise({"Duplicate", site}, Operation::kCopy, {mask, repeatTime, isSetMask},
              {"dst", dst, dstBlockStride, dstRepeatStride}, {}, Scalar(scalar));
}

/// After SetMaskCount, the mask counts the elements of each repeat, which may exceed 8 blocks.
template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
          const CopyRepeatParams& params, foothill::CallSite site = {}) {
  foothill::ascendc::CopyRepeats({"Copy", site}, {mask, repeatTime, isSetMask},
                                 {"dst", dst, params.dstStride, params.dstRepeatSize},
                                 {"src", src, params.srcStride, params.srcRepeatSize});
}

/// dst[i] = firstValue + i.
template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, foothill::ascendc::Exactly<T> firstValue, int64_t count,
                    foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  CountFrom({"CreateVecIndex", site}, count, {"dst", dst}, Scalar(firstValue));
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, foothill::ascendc::Exactly<T> firstValue,
                    foothill::ascendc::LaneMask mask, int64_t repeatTime, uint16_t dstBlkStride, uint8_t dstRepStride,
                    foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  CountFrom({"CreateVecIndex", site}, {mask, repeatTime, true}, {"dst", dst, dstBlkStride, dstRepStride},
            Scalar(firstValue));
}

/// Each repeat takes the next 8 elements of `src`, and fills a block with each.
template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeatTime, const BrcbRepeatParams& params,
          foothill::CallSite site = {}) {
  foothill::ascendc::FillBlocks({"Brcb", site}, repeatTime, {"dst", dst, params.dstBlkStride, params.dstRepStride},
                                {"src", src});
}

/// dst[i] is the element at byte srcBaseAddr + srcOffset[i] of `src`.
template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
            uint32_t srcBaseAddr, int64_t count, foothill::CallSite site = {}) {
  foothill::ascendc::GatherAt({"Gather", site}, count, {"dst", dst}, {"src", src}, {"srcOffset", srcOffset},
                              srcBaseAddr);
}

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
            uint32_t srcBaseAddr, foothill::ascendc::LaneMask mask, int64_t repeatTime, uint16_t dstRepStride,
            foothill::CallSite site = {}) {
  constexpr int64_t kOffsetBlocks = DEFAULT_BLK_NUM * sizeof(uint32_t) / sizeof(T);
  foothill::ascendc::GatherAt({"Gather", site}, {mask, repeatTime, true}, {"dst", dst, 1, dstRepStride}, {"src", src},
                              {"srcOffset", srcOffset, 1, kOffsetBlocks}, srcBaseAddr);
}

/// Packs the elements that a pattern keeps. 1 and 2 keep the first or second of every two, 3 to 6 the first to fourth
/// of every four, and 7 all. A repeat reads `mask` elements if `reduceMode` is set, and otherwise 8 blocks.
template <class T>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, int64_t src1Pattern, bool reduceMode,
                int64_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt, foothill::CallSite site = {}) {
  rsvdCnt = foothill::ascendc::Sift({"GatherMask", site}, {dst, src0, reduceMode, mask, params}, src1Pattern);
}

/// The same, with a bit for each element.
template <class T, class U>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1Pattern,
                bool reduceMode, int64_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt,
                foothill::CallSite site = {}) {
  rsvdCnt = foothill::ascendc::Sift({"GatherMask", site}, {dst, src0, reduceMode, mask, params},
                                    {"src1Pattern", src1Pattern, 1, params.src1RepeatStride});
}

}  // namespace AscendC
