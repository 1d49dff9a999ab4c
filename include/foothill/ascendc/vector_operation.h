// The elementwise operations, as the vector instructions ask for them. C++17.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "foothill/ascendc/vector_operands.h"

namespace foothill::ascendc {

enum class Operation : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMax,
  kMin,
  kAnd,
  kOr,
  kMulAddDst,
  kLeakyRelu,
  kShiftLeft,
  kShiftRight,
  kShiftRightRounded,
  kAbs,
  kExp,
  kLn,
  kSqrt,
  kRsqrt,
  kReciprocal,
  kRelu,
  kNot,
  kCopy,
};

/// `scalar` stands in for an argument of the operation that `sources` leaves out.
void Elementwise(const Call& call, Operation operation, const Lanes& lanes, const Operand& dst,
                 std::initializer_list<Operand> sources, const Scalar& scalar = {});

template <class T, class U>
void OfTwoTensors(const Call& call, Operation operation, const AscendC::LocalTensor<T>& dst,
                  const AscendC::LocalTensor<U>& src0, const AscendC::LocalTensor<U>& src1, const Lanes& lanes,
                  const AscendC::BinaryRepeatParams& strides = {}) {
  Elementwise(call, operation, lanes, {"dst", dst, strides.dstBlkStride, strides.dstRepStride},
              {{"src0", src0, strides.src0BlkStride, strides.src0RepStride},
               {"src1", src1, strides.src1BlkStride, strides.src1RepStride}});
}

template <class T, class U>
void OfTensorAndScalar(const Call& call, Operation operation, const AscendC::LocalTensor<T>& dst,
                       const AscendC::LocalTensor<U>& src, U scalar, const Lanes& lanes,
                       const AscendC::UnaryRepeatParams& strides = {}) {
  Elementwise(call, operation, lanes, {"dst", dst, strides.dstBlkStride, strides.dstRepStride},
              {{"src", src, strides.srcBlkStride, strides.srcRepStride}}, Scalar(scalar));
}

template <class T>
void OfTensor(const Call& call, Operation operation, const AscendC::LocalTensor<T>& dst,
              const AscendC::LocalTensor<T>& src, const Lanes& lanes, const AscendC::UnaryRepeatParams& strides = {}) {
  OfTensorAndScalar(call, operation, dst, src, T{}, lanes, strides);
}

}  // namespace foothill::ascendc
