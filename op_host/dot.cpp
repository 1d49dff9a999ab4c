#include "op_host/dot.h"

#include "op_host/elementwise.h"
#include "op_host/reduction.h"
#include "op_host/rows.h"
#include "op_host/views.h"
#include "op_kernel/reduction/dot.h"
#include "op_kernel/reduction/reducers.h"
#include "runtime/parallel.h"

namespace l0op {

void Dot(const aclTensor& a, const aclTensor& b, const aclTensor& out, aclOpExecutor& plan) {
  using namespace foothill;
  constexpr int64_t kRun = 16384;
  constexpr op::AxisSet kFirstAxis{0b01};
  constexpr op::AxisSet kSecondAxis{0b10};
  const int64_t length = a.count();
  if (length == 0) return Fill(aclScalar(0), out, plan);
  if (length <= kRun) return Rows(kernel::kDot, kFirstAxis, {.inputs = {a, b}, .statistics = {out}}, plan);

  // Threads share rows, so a long vector is cut into runs whose sums are added afterwards.
  const aclDataType total = op::kAllFloats.Contains(out.dtype()) ? ACL_DOUBLE : out.dtype();
  const aclTensor& sums = plan.Temporary("partial sums", {CeilDiv(length, kRun)}, total);
  const auto sum_runs = [&](int64_t first, int64_t runs, int64_t run_length) {
    const auto runs_of = [&](const aclTensor& vector) {
      return &SplitAxis(Narrow(vector, 0, first * kRun, runs * run_length, plan), 0, run_length, plan);
    };
    Rows(kernel::kDot, kSecondAxis,
         {.inputs = {runs_of(a), runs_of(b)}, .statistics = {Narrow(sums, 0, first, runs, plan)}}, plan);
  };
  sum_runs(0, length / kRun, kRun);
  if (length % kRun != 0) sum_runs(length / kRun, 1, length % kRun);
  Reduce(kernel::kSum, total, sums, kFirstAxis, out, plan);
}

}  // namespace l0op
