// A double-buffered Ascend C kernel, with its rules checked, beside the built-in operator.
#include "aclnnop/aclnn_add.h"
#include "benchmarks/cases/measure.h"
#include "kernel_operator.h"

namespace {

using namespace AscendC;
using namespace foothill::testing;

constexpr int64_t kCount = int64_t{16} << 20;
constexpr int64_t kBlocks = 32;

__global__ __aicore__ void AddHalves(__gm__ half* x, __gm__ half* y, __gm__ half* z, int32_t tile) {
  const int64_t share = kCount / GetBlockNum();
  GlobalTensor<half> left;
  GlobalTensor<half> right;
  GlobalTensor<half> sum;
  left.SetGlobalBuffer(x + GetBlockIdx() * share, share);
  right.SetGlobalBuffer(y + GetBlockIdx() * share, share);
  sum.SetGlobalBuffer(z + GetBlockIdx() * share, share);

  TPipe pipe;
  TQue<QuePosition::VECIN, 2> lefts;
  TQue<QuePosition::VECIN, 2> rights;
  TQue<QuePosition::VECOUT, 2> sums;
  pipe.InitBuffer(lefts, 2, tile * sizeof(half));
  pipe.InitBuffer(rights, 2, tile * sizeof(half));
  pipe.InitBuffer(sums, 2, tile * sizeof(half));

  const auto copy_in = [tile](auto& queue, const GlobalTensor<half>& from) {
    const LocalTensor<half> local = queue.template AllocTensor<half>();
    DataCopy(local, from, tile);
    queue.EnQue(local);
  };
  for (int64_t start = 0; start < share; start += tile) {
    copy_in(lefts, left[start]);
    copy_in(rights, right[start]);

    const LocalTensor<half> a = lefts.DeQue<half>();
    const LocalTensor<half> b = rights.DeQue<half>();
    const LocalTensor<half> c = sums.AllocTensor<half>();
    Add(c, a, b, tile);
    sums.EnQue(c);
    lefts.FreeTensor(a);
    rights.FreeTensor(b);

    const LocalTensor<half> done = sums.DeQue<half>();
    DataCopy(sum[start], done, tile);
    sums.FreeTensor(done);
  }
}

/// The argument is the tile's length.
void KernelAddF16(benchmark::State& state) {
  const Tensor x = Random(ACL_FLOAT16, {kCount});
  const Tensor y = Random(ACL_FLOAT16, {kCount});
  const Tensor z(ACL_FLOAT16, {kCount});
  for ([[maybe_unused]] auto iteration : state) {
    ThrowIfFailed(FOOTHILL_KERNEL(AddHalves)(kBlocks)(x.storage(), y.storage(), z.storage(), state.range(0)));
    ThrowIfFailed(aclrtSynchronizeStream(nullptr));
  }
}
BENCHMARK(KernelAddF16)->Arg(128)->Arg(1024)->Arg(8192)->UseRealTime()->Unit(benchmark::kMillisecond);

void OperatorAddF16(benchmark::State& state) {
  Measure(state, aclnnAddGetWorkspaceSize, aclnnAdd, Random(ACL_FLOAT16, {kCount}), Random(ACL_FLOAT16, {kCount}),
          Scalar(1.0F), Tensor(ACL_FLOAT16, {kCount}));
}
BENCHMARK(OperatorAddF16)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
