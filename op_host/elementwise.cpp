#include "op_host/elementwise.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "aclnn_kernels/contiguous.h"
#include "op_host/iteration.h"

namespace l0op {
namespace {

using namespace foothill;
using kernel::LoopNest;

// Short, so that a tile's loads, arithmetic and stores overlap with its neighbours' in the processor.
constexpr int64_t kTileElements = 1024;

// A transposed operand is read in long pieces, and the output written in whole cache lines.
constexpr int64_t kTransposedTileElements = 8192;
constexpr int64_t kTransposedRowBytes = 256;

/// The level along which some input is contiguous although the output is not; 0 if there is none.
int TransposedLevel(const LoopNest& nest) {
  for (int operand = 1; operand < nest.operands; ++operand) {
    if (nest[0].stride[operand] <= 1) continue;
    for (int level = 1; level < nest.rank; ++level) {
      if (nest[level].stride[operand] == 1) return level;
    }
  }
  return 0;
}

void ChooseTiles(LoopNest& nest, aclDataType out) {
  int64_t elements = kTileElements;
  int64_t columns = kTileElements;
  if (const int level = TransposedLevel(nest); level != 0) {
    std::rotate(&nest[1], &nest[level], &nest[level] + 1);
    elements = kTransposedTileElements;
    columns = std::max(kTransposedRowBytes / op::SizeOf(out), elements / nest[1].extent / 64 * 64);
  }
  nest[0].tile = std::min(nest[0].extent, columns);
  nest[1].tile = nest[1].extent == 1 ? 1 : std::min(nest[1].extent, elements / nest[0].tile);
}

/// What PlanLoops and ChooseTiles would make of dense operands of one size, without the search.
void PlanOneLoop(LoopNest& nest, int operands, int64_t count) {
  nest.rank = 2;
  nest.operands = operands;
  nest[0].extent = count;
  nest[0].tile = std::min(count, kTileElements);
  nest[0].stride.fill(1);
  nest[1] = {.extent = 1, .tile = 1, .stride = {}};
}

void Record(const char* name, const kernel::ElementwiseOp* function, aclDataType result,
            std::span<const op::Operand> inputs, const aclTensor& out, aclOpExecutor& plan) {
  if (out.IsEmpty()) return;
  std::array<const aclTensor*, kernel::kMaxLoopOperands> operands{&out};
  size_t count = 1;
  for (const auto [input] : inputs) operands.at(count++) = input;

  auto& tiling =
      plan.Record<kernel::Elementwise>(name, out, operands[1], operands[2], operands[3], operands[4], operands[5]);
  tiling.op = function;
  tiling.result = result;
  tiling.uniform = true;
  bool dense = true;
  for (size_t i = 0; i < count; ++i) {
    const aclTensor& operand = *operands[i];
    tiling.dtypes[i] = operand.dtype();
    tiling.uniform &= operand.dtype() == result;
    dense &= operand.IsDense() && operand.count() == out.count();
  }
  tiling.plain = tiling.uniform && dense;
  if (dense) return PlanOneLoop(tiling.nest, static_cast<int>(count), out.count());
  PlanLoops({operands.data(), count}, tiling.nest);
  ChooseTiles(tiling.nest, out.dtype());
}

}  // namespace

void Elementwise(const kernel::ElementwiseOp& function, aclDataType result, std::span<const op::Operand> inputs,
                 const aclTensor& out, aclOpExecutor& plan) {
  Record(function.name, &function, result, inputs, out, plan);
}

void ViewCopy(const aclTensor& from, const aclTensor& to, aclOpExecutor& plan) {
  if (&from != &to) Record("Copy", nullptr, from.dtype(), std::array{op::Operand(from)}, to, plan);
}

void Fill(const aclScalar& value, const aclTensor& out, aclOpExecutor& plan) {
  ViewCopy(plan.Constant("value", value.To(out.dtype())), out, plan);
}

}  // namespace l0op
