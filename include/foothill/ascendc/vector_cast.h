// Conversion between element types. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/vector_operands.h"

namespace AscendC {

enum class RoundMode : uint8_t {
  CAST_NONE,  // as CAST_RINT where the conversion loses anything
  CAST_RINT,  // to nearest, ties to even
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,  // to nearest, ties away from zero
  CAST_TRUNC,
  CAST_ODD,
};

}  // namespace AscendC

namespace foothill::ascendc {

void Convert(const Call& call, AscendC::RoundMode mode, const Lanes& lanes, const Operand& dst, const Operand& src);

}  // namespace foothill::ascendc

namespace AscendC {

/// The factor by which Cast from int32_t to half multiplies.
void SetDeqScale(half scale);

/// Values beyond the range of T saturate. From float to float, it rounds to a whole number.
template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, int64_t count,
          foothill::CallSite site = {}) {
  foothill::ascendc::Convert({"Cast", site}, roundMode, count, {"dst", dst}, {"src", src});
}

/// A repeat has as many lanes as the wider type has.
template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, foothill::ascendc::LaneMask mask,
          int64_t repeatTime, const UnaryRepeatParams& params, foothill::CallSite site = {}) {
  foothill::ascendc::Convert({"Cast", site}, roundMode, {mask, repeatTime, isSetMask},
                             {"dst", dst, params.dstBlkStride, params.dstRepStride},
                             {"src", src, params.srcBlkStride, params.srcRepStride});
}

}  // namespace AscendC
