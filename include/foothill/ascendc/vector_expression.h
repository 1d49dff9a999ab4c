// Instructions on whole tensors, written as `dst = src0 + src1`. C++17.
#pragma once

#include <type_traits>

#include "foothill/ascendc/vector_operation.h"
#include "foothill/ascendc/vector_select.h"

namespace foothill::ascendc {

/// An operator cannot take a default argument, so its right operand picks up the line as it is converted.
template <class T>
struct RightOperand {
  RightOperand(const AscendC::LocalTensor<T>& operand, CallSite line = {})  // NOLINT(google-explicit-constructor)
      : tensor(operand), site(line) {}

  AscendC::LocalTensor<T> tensor;
  CallSite site;
};

template <class T>
using Right = Exactly<RightOperand<T>>;

/// Runs when it is assigned to a tensor. `Kind` is Operation or CMPMODE.
template <class T, class Kind>
struct Expression {
  const char* name;
  Kind kind;
  AscendC::LocalTensor<T> left;
  RightOperand<T> right;

  template <class U>
  void StoreIn(const AscendC::LocalTensor<U>& dst) const {
    const Call call{name, right.site};
    if constexpr (std::is_same_v<Kind, Operation>) {
      static_assert(std::is_same_v<T, U>, "dst must have the type of the operands");
      OfTwoTensors(call, kind, dst, left, right.tensor, dst.GetSize());
    } else {
      CompareLanes(call, kind, left.GetSize(), {"dst", dst}, {{"src0", left}, {"src1", right.tensor}});
    }
  }
};

template <class T>
using Arithmetic = Expression<T, Operation>;
template <class T>
using Comparison = Expression<T, AscendC::CMPMODE>;

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
foothill::ascendc::Arithmetic<T> operator+(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator+", foothill::ascendc::Operation::kAdd, src0, src1};
}

template <class T>
foothill::ascendc::Arithmetic<T> operator-(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator-", foothill::ascendc::Operation::kSub, src0, src1};
}

template <class T>
foothill::ascendc::Arithmetic<T> operator*(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator*", foothill::ascendc::Operation::kMul, src0, src1};
}

template <class T>
foothill::ascendc::Arithmetic<T> operator/(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator/", foothill::ascendc::Operation::kDiv, src0, src1};
}

template <class T>
foothill::ascendc::Arithmetic<T> operator&(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator&", foothill::ascendc::Operation::kAnd, src0, src1};
}

template <class T>
foothill::ascendc::Arithmetic<T> operator|(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator|", foothill::ascendc::Operation::kOr, src0, src1};
}

template <class T>
foothill::ascendc::Comparison<T> operator<(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator<", CMPMODE::LT, src0, src1};
}

template <class T>
foothill::ascendc::Comparison<T> operator>(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator>", CMPMODE::GT, src0, src1};
}

template <class T>
foothill::ascendc::Comparison<T> operator==(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator==", CMPMODE::EQ, src0, src1};
}

template <class T>
foothill::ascendc::Comparison<T> operator<=(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator<=", CMPMODE::LE, src0, src1};
}

template <class T>
foothill::ascendc::Comparison<T> operator>=(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator>=", CMPMODE::GE, src0, src1};
}

template <class T>
foothill::ascendc::Comparison<T> operator!=(const LocalTensor<T>& src0, foothill::ascendc::Right<T> src1) {
  return {"operator!=", CMPMODE::NE, src0, src1};
}

}  // namespace AscendC
