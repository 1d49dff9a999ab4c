#include "op_host/pooling.h"

#include "aclnn_kernels/cast.h"
#include "op_host/window.h"
#include "op_kernel/pooling/pool.h"
#include "op_kernel/tile/convert.h"

namespace l0op {

using namespace foothill;

void MaxPool(const aclTensor& input, int spatial_rank, const kernel::Window& window, const aclTensor& out,
             aclOpExecutor& plan) {
  const aclTensor& wide =
      op::kFloats.Contains(input.dtype()) ? input : Cast(input, kernel::ComputeDtype(input.dtype()), plan);
  plan.Record<kernel::MaxPool>("MaxPool", wide, out) = {window, ImageLayoutOf(wide, spatial_rank),
                                                        ImageLayoutOf(out, spatial_rank)};
  AddWindowWork(out, window.MostTapsInside(), plan);
}

void AveragePool(const aclTensor& input, int spatial_rank, const kernel::Window& window, bool count_padding,
                 int64_t divisor, const aclTensor& out, aclOpExecutor& plan) {
  plan.Record<kernel::AveragePool>("AveragePool", input, out) = {
      {window, ImageLayoutOf(input, spatial_rank), ImageLayoutOf(out, spatial_rank)}, count_padding, divisor};
  AddWindowWork(out, window.MostTapsInside(), plan);
}

}  // namespace l0op
