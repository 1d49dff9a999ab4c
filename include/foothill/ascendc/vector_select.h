// Comparisons that give a bit for each element, lowest bit first, and selection by such bits. C++17.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "foothill/ascendc/vector_operands.h"

namespace AscendC {

enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };

enum class SELMODE : uint8_t {
  VSEL_CMPMASK_SPR,  // every repeat uses the same, first bits
  VSEL_TENSOR_SCALAR_MODE,
  VSEL_TENSOR_TENSOR_MODE,
};

}  // namespace AscendC

namespace foothill::ascendc {

/// In both, `scalar` stands in for a second source that is left out.
void CompareLanes(const Call& call, AscendC::CMPMODE mode, const Lanes& lanes, const Operand& dst,
                  std::initializer_list<Operand> sources, const Scalar& scalar = {});
void SelectLanes(const Call& call, AscendC::SELMODE mode, const Lanes& lanes, const Operand& dst, const Operand& bits,
                 std::initializer_list<Operand> sources, const Scalar& scalar = {});

}  // namespace foothill::ascendc

namespace AscendC {

/// `count` elements must fill whole repeats.
template <class T, class U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             int64_t count, foothill::CallSite site = {}) {
  foothill::ascendc::CompareLanes({"Compare", site}, cmpMode, count, {"dst", dst}, {{"src0", src0}, {"src1", src1}});
}

/// As on the device, the mask and the strides of `dst` have no effect.
template <class T, class U, bool isSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
             foothill::CallSite site = {}) {
  foothill::ascendc::CompareLanes({"Compare", site}, cmpMode, {mask, repeatTime, isSetMask}, {"dst", dst},
                                  {{"src0", src0, params.src0BlkStride, params.src0RepStride},
                                   {"src1", src1, params.src1BlkStride, params.src1RepStride}});
}

template <class T, class U>
void CompareScalar(const LocalTensor<U>& dst, const LocalTensor<T>& src0, foothill::ascendc::Exactly<T> src1,
                   CMPMODE cmpMode, int64_t count, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  CompareLanes({"CompareScalar", site}, cmpMode, count, {"dst", dst}, {{"src0", src0}}, Scalar(src1));
}

template <class T, class U, bool isSetMask = true>
void CompareScalar(const LocalTensor<U>& dst, const LocalTensor<T>& src0, foothill::ascendc::Exactly<T> src1,
                   CMPMODE cmpMode, foothill::ascendc::LaneMask mask, int64_t repeatTime,
                   const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  CompareLanes({"CompareScalar", site}, cmpMode, {mask, repeatTime, isSetMask}, {"dst", dst},
               {{"src0", src0, params.srcBlkStride, params.srcRepStride}}, Scalar(src1));
}

/// `src0` where the bit is set, and `src1` elsewhere.
template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE selMode, int64_t count, foothill::CallSite site = {}) {
  foothill::ascendc::SelectLanes({"Select", site}, selMode, count, {"dst", dst}, {"selMask", selMask},
                                 {{"src0", src0}, {"src1", src1}});
}

template <class T, class U, bool isSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE selMode, foothill::ascendc::LaneMask mask, int64_t repeatTime,
            const BinaryRepeatParams& params, foothill::CallSite site = {}) {
  foothill::ascendc::SelectLanes({"Select", site}, selMode, {mask, repeatTime, isSetMask},
                                 {"dst", dst, params.dstBlkStride, params.dstRepStride}, {"selMask", selMask},
                                 {{"src0", src0, params.src0BlkStride, params.src0RepStride},
                                  {"src1", src1, params.src1BlkStride, params.src1RepStride}});
}

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            foothill::ascendc::Exactly<T> src1, SELMODE selMode, int64_t count, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  SelectLanes({"Select", site}, selMode, count, {"dst", dst}, {"selMask", selMask}, {{"src0", src0}}, Scalar(src1));
}

template <class T, class U, bool isSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            foothill::ascendc::Exactly<T> src1, SELMODE selMode, foothill::ascendc::LaneMask mask, int64_t repeatTime,
            const BinaryRepeatParams& params, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  SelectLanes({"Select", site}, selMode, {mask, repeatTime, isSetMask},
              {"dst", dst, params.dstBlkStride, params.dstRepStride}, {"selMask", selMask},
              {{"src0", src0, params.src0BlkStride, params.src0RepStride}}, Scalar(src1));
}

}  // namespace AscendC
