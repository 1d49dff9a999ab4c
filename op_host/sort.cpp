#include "op_host/sort.h"

#include <absl/strings/str_cat.h>

#include <array>

#include "op_host/iteration.h"
#include "op_kernel/sort/argsort.h"
#include "opdev/op_check.h"

namespace l0op {

void Argsort(const aclTensor& keys, int axis, bool descending, const aclTensor& out, aclOpExecutor& plan) {
  using namespace foothill;
  if (out.IsEmpty()) return;
  const int64_t length = keys.dim(axis);
  if (length > kernel::kMaxSortLength) {
    op::Refuse(keys.name(), absl::StrCat("have at most ", kernel::kMaxSortLength, " elements along the sorted axis"),
               op::ToString(keys.shape()));
  }
  const int64_t bytes = kernel::ArgsortBufferBytes(keys.dtype(), length);
  const aclTensor* buffer = bytes != 0 ? &plan.Temporary("sort keys", {bytes}, ACL_UINT8) : nullptr;
  auto& tiling = plan.Record<kernel::Argsort>("Argsort", out, keys, buffer);
  PlanLoops(std::array{&out, &keys}, tiling.rows, op::AxisSet().set().reset(axis));
  tiling.rows[0].tile = 1;
  tiling.length = length;
  tiling.out_stride = out.stride(axis);
  tiling.in_stride = keys.stride(axis);
  tiling.dtype = keys.dtype();
  tiling.descending = descending;
  plan.AddWork(16 * keys.count());
}

}  // namespace l0op
