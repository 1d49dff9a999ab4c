#include "op_api/blend.h"

#include "aclnn_kernels/launch_kernel.h"
#include "op_host/blend_tiling.h"
#include "op_kernel/blend.h"
#include "opdev/op_dfx.h"
#include "opdev/platform.h"

namespace l0op {

const aclTensor* Blend(const aclTensor* start, const aclTensor* end, float weight, aclOpExecutor* executor) {
  L0_DFX(Blend, start, end, weight);
  const aclTensor* result = executor->AllocTensor(start->GetViewShape(), start->GetDataType());
  CHECK_RET(result != nullptr, nullptr);

  const BlendLaunch launch =
      TileBlend(start->Size(), start->GetDataType(), weight, op::GetCurrentPlatformInfo().GetVectorCoreNum());
  CHECK_RET(LaunchKernel(FOOTHILL_KERNEL(blend), launch.blocks, Inputs(start, end), Outputs(result),
                         /*workspace_bytes=*/0, launch.tiling, executor),
            nullptr);
  return result;
}

}  // namespace l0op
