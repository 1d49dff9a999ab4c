// The calls that stand for a whole algorithm. docs/ascend-c-high-level.md has their rules. C++17.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/scratch.h"
#include "foothill/ascendc/tensor.h"
#include "tiling/batch_norm_tiling.h"

namespace AscendC {

struct CumSumConfig {
  bool isLastAxis = true;  // along each row, or else down each column
  bool isReuseSource = false;
  bool outputLastRow = false;
};

inline constexpr CumSumConfig defaultCumSumConfig{true, false, true};

struct CumSumInfo {
  uint32_t outter = 0;  // rows
  uint32_t inner = 0;   // columns
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
constexpr aclDataType HalfOrFloat() {
  static_assert(std::is_same_v<T, half> || std::is_same_v<T, float>, "the type must be half or float");
  return kDtypeOf<T>;
}

struct BatchNormOperands {
  LocalPointer output;
  LocalPointer mean;
  LocalPointer variance;
  LocalPointer input;
  LocalPointer gamma;
  LocalPointer beta;
  std::optional<LocalBuffer> scratch;  // or else the memory that no buffer has
};

void RunBatchNorm(const Call& call, aclDataType dtype, const BatchNormOperands& operands, float epsilon,
                  const BatchNormTiling& tiling, bool basic_block);

void RunSwiGlu(const Call& call, aclDataType dtype, const LocalPointer& dst, const LocalPointer& src0,
               const LocalPointer& src1, float beta, int64_t count);

/// The size of both sources, which must have the same.
uint32_t CommonSize(const Call& call, uint32_t src0, uint32_t src1);

void RunCumSum(const Call& call, aclDataType dtype, const LocalPointer& dst, const LocalPointer& last_row,
               const LocalPointer& src, const AscendC::CumSumInfo& shape, const AscendC::CumSumConfig& config);

}  // namespace foothill::ascendc

namespace AscendC {

/// Normalises each column of [B, S * H]. `gamma` and `beta` have an element for each row.
template <class T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& sharedTmpBuffer, foothill::ascendc::Exactly<T> epsilon,
               const BatchNormTiling& tiling, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  RunBatchNorm({"BatchNorm", site}, HalfOrFloat<T>(),
               {output.pointer(), outputMean.pointer(), outputVariance.pointer(), inputX.pointer(), gamma.pointer(),
                beta.pointer(), BufferOf(sharedTmpBuffer)},
               epsilon, tiling, isBasicBlock);
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               foothill::ascendc::Exactly<T> epsilon, const BatchNormTiling& tiling, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  RunBatchNorm({"BatchNorm", site}, HalfOrFloat<T>(),
               {output.pointer(), outputMean.pointer(), outputVariance.pointer(), inputX.pointer(), gamma.pointer(),
                beta.pointer(), std::nullopt},
               epsilon, tiling, isBasicBlock);
}

/// dst = src0 * src1 * sigmoid(beta * src1).
template <class T, bool isReuseSource = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta,
            uint32_t count, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  RunSwiGlu({"SwiGLU", site}, HalfOrFloat<T>(), dst.pointer(), src0.pointer(), src1.pointer(), beta, count);
}

template <class T, bool isReuseSource = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta,
            foothill::CallSite site = {}) {
  SwiGLU(dst, src0, src1, beta, foothill::ascendc::CommonSize({"SwiGLU", site}, src0.GetSize(), src1.GetSize()), site);
}

template <class T, bool isReuseSource = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta,
            const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t count, foothill::CallSite site = {}) {
  foothill::ascendc::AccessLocal({"SwiGLU", site}, "sharedTmpBuffer", sharedTmpBuffer.pointer(), 0);
  SwiGLU(dst, src0, src1, beta, count, site);
}

template <class T, bool isReuseSource = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta,
            const LocalTensor<uint8_t>& sharedTmpBuffer, foothill::CallSite site = {}) {
  foothill::ascendc::AccessLocal({"SwiGLU", site}, "sharedTmpBuffer", sharedTmpBuffer.pointer(), 0);
  SwiGLU(dst, src0, src1, beta, site);
}

/// Inclusive sums. `lastRow` needs memory only with `config.outputLastRow`.
template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src, const CumSumInfo& info,
            foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  RunCumSum({"CumSum", site}, HalfOrFloat<T>(), dst.pointer(), lastRow.pointer(), src.pointer(), info, config);
}

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& sharedTmpBuffer, const CumSumInfo& info, foothill::CallSite site = {}) {
  foothill::ascendc::AccessLocal({"CumSum", site}, "sharedTmpBuffer", sharedTmpBuffer.pointer(), 0);
  CumSum<T, config>(dst, lastRow, src, info, site);
}

}  // namespace AscendC
