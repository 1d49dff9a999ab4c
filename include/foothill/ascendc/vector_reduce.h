// Sums, maxima and minima of pairs, blocks, repeats and whole tensors. C++17.
//
// An index is stored as the bits of an unsigned integer of the element's size. Of equal extremes, the first counts.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_operands.h"

namespace AscendC {

enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

}  // namespace AscendC

namespace foothill::ascendc {

enum class Reduction : uint8_t { kSum, kMax, kMin };

/// The lanes that give one result.
enum class ReductionGroup : uint8_t { kPair, kBlock, kRepeat };

/// A count that ranks no higher than a LaneMask among overloads, where a stride of 0 could pass for a CallSite.
struct Count {
  constexpr Count(int64_t count) : value(count) {}  // NOLINT(google-explicit-constructor)

  int64_t value;
};

/// The repeat stride of `dst` counts the results of one repeat. Only a whole repeat's extreme has an index.
void ReduceGroups(const Call& call, Reduction reduction, ReductionGroup group, const Lanes& lanes, const Operand& dst,
                  const Operand& src, AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_ONLY_VALUE);

void ReduceAll(const Call& call, Reduction reduction, const Lanes& lanes, const Operand& dst, const Operand& src,
               const Operand& scratch, bool with_index = false);

}  // namespace foothill::ascendc

namespace AscendC {

/// `dstRepStride` counts the results of one repeat, here and below.
template <class T, bool isSetMask = true>
void PairReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeatTime,
                   foothill::ascendc::LaneMask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                   foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"PairReduceSum", site}, Reduction::kSum, ReductionGroup::kPair, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void BlockReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeatTime,
                    foothill::ascendc::LaneMask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                    foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"BlockReduceSum", site}, Reduction::kSum, ReductionGroup::kBlock, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void BlockReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeatTime,
                    foothill::ascendc::LaneMask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                    foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"BlockReduceMax", site}, Reduction::kMax, ReductionGroup::kBlock, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void BlockReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeatTime,
                    foothill::ascendc::LaneMask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                    foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"BlockReduceMin", site}, Reduction::kMin, ReductionGroup::kBlock, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void WholeReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask,
                    int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                    foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"WholeReduceSum", site}, Reduction::kSum, ReductionGroup::kRepeat, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void WholeReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask,
                    int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"WholeReduceMax", site}, Reduction::kMax, ReductionGroup::kRepeat, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride}, order);
}

template <class T, bool isSetMask = true>
void WholeReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask,
                    int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceGroups({"WholeReduceMin", site}, Reduction::kMin, ReductionGroup::kRepeat, {mask, repeatTime, isSetMask},
               {"dst", dst, 1, dstRepStride}, {"src", src, srcBlkStride, srcRepStride}, order);
}

/// Adds pairwise within each repeat, then adds the repeats in order.
template <class T, bool isSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               int64_t count, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceAll({"ReduceSum", site}, Reduction::kSum, {count, isSetMask}, {"dst", dst}, {"src", src},
            {"sharedTmpBuffer", sharedTmpBuffer});
}

/// Adds pairwise throughout.
template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               foothill::ascendc::LaneMask mask, int64_t repeatTime, int64_t srcRepStride,
               foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceAll({"ReduceSum", site}, Reduction::kSum, {mask, repeatTime, true}, {"dst", dst}, {"src", src, 1, srcRepStride},
            {"sharedTmpBuffer", sharedTmpBuffer});
}

/// With `calIndex`, dst[1] is the index.
template <class T, bool isSetMask = true>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               foothill::ascendc::Count count, bool calIndex = false, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceAll({"ReduceMax", site}, Reduction::kMax, {count.value, isSetMask}, {"dst", dst}, {"src", src},
            {"sharedTmpBuffer", sharedTmpBuffer}, calIndex);
}

/// The index counts every lane of every repeat, selected or not.
template <class T>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               foothill::ascendc::LaneMask mask, int64_t repeatTime, int64_t srcRepStride, bool calIndex = false,
               foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceAll({"ReduceMax", site}, Reduction::kMax, {mask, repeatTime, true}, {"dst", dst}, {"src", src, 1, srcRepStride},
            {"sharedTmpBuffer", sharedTmpBuffer}, calIndex);
}

template <class T, bool isSetMask = true>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               foothill::ascendc::Count count, bool calIndex = false, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceAll({"ReduceMin", site}, Reduction::kMin, {count.value, isSetMask}, {"dst", dst}, {"src", src},
            {"sharedTmpBuffer", sharedTmpBuffer}, calIndex);
}

template <class T>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               foothill::ascendc::LaneMask mask, int64_t repeatTime, int64_t srcRepStride, bool calIndex = false,
               foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  ReduceAll({"ReduceMin", site}, Reduction::kMin, {mask, repeatTime, true}, {"dst", dst}, {"src", src, 1, srcRepStride},
            {"sharedTmpBuffer", sharedTmpBuffer}, calIndex);
}

}  // namespace AscendC
