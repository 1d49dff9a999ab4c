// Elementwise instructions on one tensor. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_operation.h"

namespace AscendC {

template <class T>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Abs", site}, foothill::ascendc::Operation::kAbs, dst, src, count);
}

template <class T, bool isSetMask = true>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
         const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Abs", site}, foothill::ascendc::Operation::kAbs, dst, src, {mask, repeatTime, isSetMask}, params);
}

template <class T>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Exp", site}, foothill::ascendc::Operation::kExp, dst, src, count);
}

template <class T, bool isSetMask = true>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
         const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Exp", site}, foothill::ascendc::Operation::kExp, dst, src, {mask, repeatTime, isSetMask}, params);
}

template <class T>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Ln", site}, foothill::ascendc::Operation::kLn, dst, src, count);
}

template <class T, bool isSetMask = true>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
        const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Ln", site}, foothill::ascendc::Operation::kLn, dst, src, {mask, repeatTime, isSetMask}, params);
}

template <class T>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Sqrt", site}, foothill::ascendc::Operation::kSqrt, dst, src, count);
}

template <class T, bool isSetMask = true>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
          const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Sqrt", site}, foothill::ascendc::Operation::kSqrt, dst, src, {mask, repeatTime, isSetMask}, params);
}

template <class T>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Rsqrt", site}, foothill::ascendc::Operation::kRsqrt, dst, src, count);
}

template <class T, bool isSetMask = true>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
           const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Rsqrt", site}, foothill::ascendc::Operation::kRsqrt, dst, src, {mask, repeatTime, isSetMask}, params);
}

template <class T>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Reciprocal", site}, foothill::ascendc::Operation::kReciprocal, dst, src, count);
}

template <class T, bool isSetMask = true>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask,
                int64_t repeatTime, const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Reciprocal", site}, foothill::ascendc::Operation::kReciprocal, dst, src, {mask, repeatTime, isSetMask},
           params);
}

template <class T>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Relu", site}, foothill::ascendc::Operation::kRelu, dst, src, count);
}

template <class T, bool isSetMask = true>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
          const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Relu", site}, foothill::ascendc::Operation::kRelu, dst, src, {mask, repeatTime, isSetMask}, params);
}

template <class T>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, foothill::CallSite site = {}) {
  OfTensor({"Not", site}, foothill::ascendc::Operation::kNot, dst, src, count);
}

template <class T, bool isSetMask = true>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::LaneMask mask, int64_t repeatTime,
         const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  OfTensor({"Not", site}, foothill::ascendc::Operation::kNot, dst, src, {mask, repeatTime, isSetMask}, params);
}

}  // namespace AscendC
