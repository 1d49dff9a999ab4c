#include "op_host/compaction.h"

#include <array>

#include "aclnn_kernels/contiguous.h"
#include "op_host/views.h"
#include "op_kernel/index/compaction.h"

namespace l0op {
namespace {

using namespace foothill;

/// `tensor` itself if it is dense, of `dtype`, and as large as `shape`; otherwise a copy that is.
const aclTensor& Materialized(const aclTensor& tensor, const op::Shape& shape, aclDataType dtype, aclOpExecutor& plan) {
  if (tensor.IsDense() && tensor.dtype() == dtype && tensor.count() == shape.GetShapeSize()) return tensor;
  const aclTensor& copy = plan.Temporary("dense copy of", shape, dtype, &tensor);
  ViewCopy(tensor, copy, plan);
  return copy;
}

struct CountedMask {
  kernel::MaskTiling tiling;
  const aclTensor& bytes;
  const aclTensor& starts;
  const aclTensor& total;
};

CountedMask CountMask(const aclTensor& mask, const op::Shape& shape, aclOpExecutor& plan) {
  const aclTensor& bytes = Materialized(mask, shape, op::SizeOf(mask.dtype()) == 1 ? mask.dtype() : ACL_BOOL, plan);
  const kernel::MaskTiling tiling{shape};
  const aclTensor& starts = plan.Temporary("counts of", {tiling.BlockCount() + 1}, ACL_INT64, &mask);
  plan.Record<kernel::CountMarks>("CountMarks", starts, bytes) = tiling;
  return {tiling, bytes, starts, Select(starts, 0, tiling.BlockCount(), plan)};
}

kernel::CompactionTiling CompactionInto(const aclTensor& out, const CountedMask& mask) {
  return {.mask = mask.tiling,
          .room = out.dim(0),
          .pitch = {out.stride(0), out.strides().back()},
          .element_size = op::SizeOf(out.dtype())};
}

}  // namespace

const aclTensor& MarkedValues(const aclTensor& values, const aclTensor& mask, const op::Shape& shape,
                              const aclTensor& out, aclOpExecutor& plan) {
  const CountedMask counted = CountMask(mask, shape, plan);
  if (!out.IsEmpty()) {
    plan.MarkPartlyRead(values);
    const aclTensor& dense = Materialized(values, shape, values.dtype(), plan);
    plan.Record<kernel::CompactValues>("CompactValues", out, dense, counted.bytes, counted.starts) =
        CompactionInto(out, counted);
  }
  return counted.total;
}

const aclTensor& MarkedCoordinates(const aclTensor& mask, const aclTensor& out, aclOpExecutor& plan) {
  const CountedMask counted = CountMask(mask, mask.shape(), plan);
  if (!out.IsEmpty()) {
    plan.Record<kernel::CompactCoordinates>("CompactCoordinates", out, counted.bytes, counted.starts) =
        CompactionInto(out, counted);
  }
  return counted.total;
}

std::vector<const aclTensor*> MasksAsIndices(std::span<const aclTensor* const> masks, int64_t rows, bool rows_are_given,
                                             aclOpExecutor& plan) {
  std::vector<const aclTensor*> indices;
  if (masks.empty()) return indices;
  kernel::MarkCountsTiling check{.names = {}, .masks = 0, .rows = rows, .rows_are_given = rows_are_given};
  std::array<op::Operand, op::kMaxRank> counts;
  for (const aclTensor* mask : masks) {
    const aclTensor& coordinates = plan.Temporary("coordinates in", {rows, mask->rank()}, ACL_INT64, mask);
    const aclTensor& count = MarkedCoordinates(*mask, coordinates, plan);
    if (rows > 1) plan.Record<kernel::BroadcastMarks>("BroadcastMarks", coordinates, count) = {{rows, mask->rank()}};
    indices.push_back(&coordinates);
    counts.at(check.masks) = count;
    check.names.at(check.masks++) = mask->name();
  }
  plan.RecordArray<kernel::MarkCountsTiling, kernel::CheckMarkCounts>("CheckMarkCounts", counts.data(), masks.size()) =
      check;
  plan.MarkReadOnly(1);
  return indices;
}

}  // namespace l0op
