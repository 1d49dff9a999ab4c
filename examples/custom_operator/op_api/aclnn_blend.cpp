#include "op_api/aclnn_blend.h"

#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "op_api/blend.h"
#include "opdev/make_op_executor.h"
#include "opdev/op_dfx.h"
#include "opdev/op_log.h"

namespace {

const std::initializer_list<op::DataType> kDtypes = {op::DataType::DT_FLOAT16, op::DataType::DT_FLOAT};

aclnnStatus CheckArguments(const aclTensor* start, const aclTensor* end, const aclScalar* weight,
                           const aclTensor* out) {
  OP_CHECK_NULL(start, return ACLNN_ERR_PARAM_NULLPTR);
  OP_CHECK_NULL(end, return ACLNN_ERR_PARAM_NULLPTR);
  OP_CHECK_NULL(weight, return ACLNN_ERR_PARAM_NULLPTR);
  OP_CHECK_NULL(out, return ACLNN_ERR_PARAM_NULLPTR);
  OP_CHECK_DTYPE_NOT_SUPPORT(start, kDtypes, return ACLNN_ERR_PARAM_INVALID);
  OP_CHECK_DTYPE_NOT_SAME(end, start, return ACLNN_ERR_PARAM_INVALID);
  OP_CHECK_DTYPE_NOT_SAME(out, start, return ACLNN_ERR_PARAM_INVALID);
  OP_CHECK_SHAPE_NOT_EQUAL(end, start, return ACLNN_ERR_PARAM_INVALID);
  OP_CHECK_SHAPE_NOT_EQUAL(out, start, return ACLNN_ERR_PARAM_INVALID);
  CHECK_COND(!op::IsComplexType(weight->GetDataType()), ACLNN_ERR_PARAM_INVALID, "weight must be real, got %s",
             op::ToString(weight->GetDataType()).GetString());
  return ACLNN_SUCCESS;
}

}  // namespace

aclnnStatus aclnnBlendGetWorkspaceSize(const aclTensor* start, const aclTensor* end, const aclScalar* weight,
                                       aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  L2_DFX_PHASE_1(aclnnBlend, DFX_IN(start, end, weight), DFX_OUT(out));
  OP_CHECK_COMM_INPUT(workspaceSize, executor);
  const aclnnStatus status = CheckArguments(start, end, weight, out);
  CHECK_RET(status == ACLNN_SUCCESS, status);

  auto plan = CREATE_EXECUTOR();
  CHECK_RET(plan.get() != nullptr, ACLNN_ERR_INNER_CREATE_EXECUTOR);
  if (!out->IsEmpty()) {
    const aclTensor* dense_start = l0op::Contiguous(start, plan.get());
    const aclTensor* dense_end = l0op::Contiguous(end, plan.get());
    CHECK_RET(dense_start != nullptr && dense_end != nullptr, ACLNN_ERR_INNER_NULLPTR);
    const aclTensor* result = l0op::Blend(dense_start, dense_end, weight->ToFloat(), plan.get());
    CHECK_RET(result != nullptr, ACLNN_ERR_INNER_NULLPTR);
    CHECK_RET(l0op::ViewCopy(result, out, plan.get()) != nullptr, ACLNN_ERR_INNER_NULLPTR);
  }
  *workspaceSize = plan->GetWorkspaceSize();
  plan.ReleaseTo(executor);
  return ACLNN_SUCCESS;
}

aclnnStatus aclnnBlend(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
  L2_DFX_PHASE_2(aclnnBlend);
  return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
