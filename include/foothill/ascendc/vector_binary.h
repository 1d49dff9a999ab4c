// Elementwise instructions on two tensors. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_operation.h"

namespace AscendC {

template <class T>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Add", site}, foothill::ascendc::Operation::kAdd, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Add", site}, foothill::ascendc::Operation::kAdd, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Sub", site}, foothill::ascendc::Operation::kSub, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Sub", site}, foothill::ascendc::Operation::kSub, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Mul", site}, foothill::ascendc::Operation::kMul, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Mul", site}, foothill::ascendc::Operation::kMul, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Div", site}, foothill::ascendc::Operation::kDiv, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Div", site}, foothill::ascendc::Operation::kDiv, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Max", site}, foothill::ascendc::Operation::kMax, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Max", site}, foothill::ascendc::Operation::kMax, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Min", site}, foothill::ascendc::Operation::kMin, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"Min", site}, foothill::ascendc::Operation::kMin, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
         foothill::CallSite site = {}) {
  OfTwoTensors({"And", site}, foothill::ascendc::Operation::kAnd, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
         foothill::CallSite site = {}) {
  OfTwoTensors({"And", site}, foothill::ascendc::Operation::kAnd, dst, src0, src1, {mask, repeatTime, isSetMask},
               params);
}

template <class T>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t count,
        foothill::CallSite site = {}) {
  OfTwoTensors({"Or", site}, foothill::ascendc::Operation::kOr, dst, src0, src1, count);
}

template <class T, bool isSetMask = true>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
        foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
        foothill::CallSite site = {}) {
  OfTwoTensors({"Or", site}, foothill::ascendc::Operation::kOr, dst, src0, src1, {mask, repeatTime, isSetMask}, params);
}

/// dst += src0 * src1.
template <class T, class U>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, int64_t count,
               foothill::CallSite site = {}) {
  OfTwoTensors({"MulAddDst", site}, foothill::ascendc::Operation::kMulAddDst, dst, src0, src1, count);
}

template <class T, class U, bool isSetMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
               foothill::ascendc::LaneMask mask, int64_t repeatTime, const BinaryRepeatParams& params,
               foothill::CallSite site = {}) {
  OfTwoTensors({"MulAddDst", site}, foothill::ascendc::Operation::kMulAddDst, dst, src0, src1,
               {mask, repeatTime, isSetMask}, params);
}

}  // namespace AscendC
