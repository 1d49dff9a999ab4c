#include "op_host/rows.h"

#include <algorithm>
#include <array>

#include "op_host/iteration.h"
#include "op_host/reduction.h"

namespace l0op {
namespace {

using namespace foothill;

constexpr int64_t kLongestPiece = 16384;
constexpr int64_t kBlockElements = 4096;

// Rows that interleave in memory are gathered together, so that whole cache lines are used.
constexpr int64_t kInterleavedRows = 32;
constexpr int64_t kInterleavedElements = 65536;

void ChooseTiles(kernel::RowTiling& tiling) {
  kernel::Loop& row = tiling.rows[0];
  kernel::Loop& column = tiling.columns[0];
  column.tile = std::min(column.extent, kLongestPiece);
  if (column.tile != tiling.columns.Count()) {
    row.tile = 1;
    return;
  }
  int64_t rows = std::max<int64_t>(1, kBlockElements / column.tile);
  for (int operand = 0; operand < tiling.columns.operands; ++operand) {
    if (column.stride[operand] > 1 && row.stride[operand] < column.stride[operand])
      rows = std::max(rows, std::min(kInterleavedRows, kInterleavedElements / column.tile));
  }
  row.tile = std::min(row.extent, rows);
}

}  // namespace

void Rows(const kernel::RowOp& function, op::AxisSet axes, const RowArguments& arguments, aclOpExecutor& plan) {
  const aclTensor& first = *arguments.inputs.begin()->tensor;
  if (first.IsEmpty()) return;
  std::array<const aclTensor*, kernel::kMaxLoopOperands> given{};
  size_t count = 0;
  aclDataType common = first.dtype();
  const auto add_vectors = [&](std::initializer_list<op::Operand> list) {
    for (const auto [tensor] : list) {
      given.at(count++) = tensor;
      if (tensor->dtype() != common) common = op::PromoteType(common, tensor->dtype());
    }
  };
  add_vectors(arguments.inputs);
  unsigned coefficients = 0;
  for (const auto [tensor] : arguments.coefficients) {
    coefficients |= 1U << count;
    given.at(count++) = tensor;
  }
  add_vectors(arguments.outputs);
  const size_t vectors = count;
  std::array walked = given;
  for (const auto [tensor] : arguments.statistics) {
    given.at(count) = tensor;
    walked[count++] = tensor != nullptr ? &WithReducedAxes(*tensor, first.shape(), axes, plan) : &first;
  }

  auto& tiling = plan.Record<kernel::Rows>(function.name, given[0], given[1], given[2], given[3], given[4], given[5]);
  tiling.op = &function;
  tiling.parameter = arguments.parameter;
  tiling.common = common;
  tiling.inputs = static_cast<int>(arguments.inputs.size() + arguments.coefficients.size());
  tiling.coefficients = coefficients;
  plan.MarkReadOnly(tiling.inputs);
  for (size_t i = 0; i < count; ++i) tiling.dtypes[i] = walked[i]->dtype();
  PlanLoops({walked.data(), count}, tiling.rows, ~axes);
  PlanLoops({walked.data(), vectors}, tiling.columns, axes);
  ChooseTiles(tiling);
  plan.AddWork(first.count() * function.work);
}

}  // namespace l0op
