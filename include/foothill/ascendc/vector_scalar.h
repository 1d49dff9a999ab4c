// Elementwise instructions on a tensor and a scalar. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_operation.h"

namespace AscendC {

template <class T, bool isSetMask = true>
void Adds(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar, int64_t count,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Adds", site}, foothill::ascendc::Operation::kAdd, dst, src, scalar, {count, isSetMask});
}

template <class T, bool isSetMask = true>
void Adds(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
          foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Adds", site}, foothill::ascendc::Operation::kAdd, dst, src, scalar, {mask, repeatTime, isSetMask},
                    params);
}

template <class T, bool isSetMask = true>
void Muls(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar, int64_t count,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Muls", site}, foothill::ascendc::Operation::kMul, dst, src, scalar, {count, isSetMask});
}

template <class T, bool isSetMask = true>
void Muls(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
          foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Muls", site}, foothill::ascendc::Operation::kMul, dst, src, scalar, {mask, repeatTime, isSetMask},
                    params);
}

template <class T, bool isSetMask = true>
void Maxs(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar, int64_t count,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Maxs", site}, foothill::ascendc::Operation::kMax, dst, src, scalar, {count, isSetMask});
}

template <class T, bool isSetMask = true>
void Maxs(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
          foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Maxs", site}, foothill::ascendc::Operation::kMax, dst, src, scalar, {mask, repeatTime, isSetMask},
                    params);
}

template <class T, bool isSetMask = true>
void Mins(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar, int64_t count,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Mins", site}, foothill::ascendc::Operation::kMin, dst, src, scalar, {count, isSetMask});
}

template <class T, bool isSetMask = true>
void Mins(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
          foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Mins", site}, foothill::ascendc::Operation::kMin, dst, src, scalar, {mask, repeatTime, isSetMask},
                    params);
}

template <class T, bool isSetMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
               int64_t count, foothill::CallSite site = {}) {
  OfTensorAndScalar({"LeakyRelu", site}, foothill::ascendc::Operation::kLeakyRelu, dst, src, scalar,
                    {count, isSetMask});
}

template <class T, bool isSetMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
               foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
               foothill::CallSite site = {}) {
  OfTensorAndScalar({"LeakyRelu", site}, foothill::ascendc::Operation::kLeakyRelu, dst, src, scalar,
                    {mask, repeatTime, isSetMask}, params);
}

/// dst += src * scalar.
template <class T, class U>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, foothill::ascendc::Exactly<U> scalar, int64_t count,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Axpy", site}, foothill::ascendc::Operation::kMulAddDst, dst, src, scalar, count);
}

template <class T, class U, bool isSetMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, foothill::ascendc::Exactly<U> scalar,
          foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
          foothill::CallSite site = {}) {
  OfTensorAndScalar({"Axpy", site}, foothill::ascendc::Operation::kMulAddDst, dst, src, scalar,
                    {mask, repeatTime, isSetMask}, params);
}

/// A signed type keeps its sign bit.
template <class T, bool isSetMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
               int64_t count, foothill::CallSite site = {}) {
  OfTensorAndScalar({"ShiftLeft", site}, foothill::ascendc::Operation::kShiftLeft, dst, src, scalar,
                    {count, isSetMask});
}

template <class T, bool isSetMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
               foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
               foothill::CallSite site = {}) {
  OfTensorAndScalar({"ShiftLeft", site}, foothill::ascendc::Operation::kShiftLeft, dst, src, scalar,
                    {mask, repeatTime, isSetMask}, params);
}

template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
                int64_t count, foothill::CallSite site = {}) {
  OfTensorAndScalar({"ShiftRight", site}, foothill::ascendc::Operation::kShiftRight, dst, src, scalar,
                    {count, isSetMask});
}

/// `roundEn` adds the last bit that is shifted out of a signed type.
template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Exactly<T> scalar,
                foothill::ascendc::LaneMask mask, int64_t repeatTime, const UnaryRepeatParams& params,
                bool roundEn = false, foothill::CallSite site = {}) {
  using foothill::ascendc::Operation;
  OfTensorAndScalar({"ShiftRight", site}, roundEn ? Operation::kShiftRightRounded : Operation::kShiftRight, dst, src,
                    scalar, {mask, repeatTime, isSetMask}, params);
}

}  // namespace AscendC
