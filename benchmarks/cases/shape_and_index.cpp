#include <array>
#include <functional>
#include <numeric>

#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_embedding_dense_backward.h"
#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_gather_v2.h"
#include "aclnnop/aclnn_index.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_fill_tensor.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_masked_select.h"
#include "aclnnop/aclnn_nonzero.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_tril.h"
#include "aclnnop/aclnn_triu.h"
#include "aclnnop/aclnn_upsample_nearest_2d.h"
#include "benchmarks/cases/measure.h"

namespace foothill::testing {
namespace {

/// The same uniform indices below `limit` on every call.
Dims RandomIndices(int64_t count, int64_t limit) {
  Dims indices(count);
  std::minstd_rand engine;
  for (int64_t& index : indices) index = static_cast<int64_t>(engine()) % limit;
  return indices;
}

Tensor Indices(const Dims& shape, int64_t limit) {
  return {shape, RandomIndices(std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies()), limit)};
}

/// A list that holds a dense tensor twice. A list owns its members, so each is a descriptor of its own.
class Twice : public Descriptor<aclTensorList> {
 public:
  explicit Twice(const Tensor& tensor) : Descriptor(NewList(tensor), aclDestroyTensorList), memory_(tensor) {}

 private:
  static aclTensorList* NewList(const Tensor& tensor) {
    std::array<const aclTensor*, 2> members{};
    for (const aclTensor*& member : members) {
      member = aclCreateTensor(tensor.shape().data(), tensor.shape().size(), tensor.dtype(), nullptr, 0, ACL_FORMAT_ND,
                               nullptr, 0, tensor.storage());
    }
    return aclCreateTensorList(members.data(), members.size());
  }

  Tensor memory_;
};

}  // namespace
}  // namespace foothill::testing

FOOTHILL_BENCHMARK(Cat, aclnnCat, Twice(Random(ACL_FLOAT, {n, n / 2})), 1, Tensor(ACL_FLOAT, {n, n / 2 * 2}));
FOOTHILL_BENCHMARK(ConstantPadNd, aclnnConstantPadNd, Random(ACL_FLOAT, square), IntArray{1, 1, 1, 1}, Scalar(0.0F),
                   Tensor(ACL_FLOAT, {n + 2, n + 2}));
FOOTHILL_BENCHMARK(ReflectionPad1d, aclnnReflectionPad1d, Random(ACL_FLOAT, square), IntArray{8, 8},
                   Tensor(ACL_FLOAT, {n, n + 16}));
FOOTHILL_BENCHMARK(Permute, aclnnPermute, Random(ACL_FLOAT, square), IntArray{1, 0}, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Repeat, aclnnRepeat, Random(ACL_FLOAT, {n / 2, n / 2}), IntArray{2, 2},
                   Tensor(ACL_FLOAT, {n / 2 * 2, n / 2 * 2}));
FOOTHILL_BENCHMARK(RepeatInterleave, aclnnRepeatInterleaveIntWithDim, Random(ACL_FLOAT, {n, n / 2}), 2, 1, n / 2 * 2,
                   Tensor(ACL_FLOAT, {n, n / 2 * 2}));
FOOTHILL_BENCHMARK(Roll, aclnnRoll, Random(ACL_FLOAT, square), IntArray{n / 2}, IntArray{1}, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Flip, aclnnFlip, Random(ACL_FLOAT, square), IntArray{1}, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Slice, aclnnSlice, Random(ACL_FLOAT, square), 1, 1, n, 1, Tensor(ACL_FLOAT, {n, n - 1}));
FOOTHILL_BENCHMARK(Tril, aclnnTril, Random(ACL_FLOAT, square), 0, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Triu, aclnnTriu, Random(ACL_FLOAT, square), 0, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceTriu, aclnnInplaceTriu, Random(ACL_FLOAT, square), 0);
FOOTHILL_BENCHMARK(Arange, aclnnArange, Scalar(0), Scalar(n* n), Scalar(1), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(UpsampleNearest2d, aclnnUpsampleNearest2d, Random(ACL_FLOAT, {1, 1, n / 2, n / 2}), IntArray(square),
                   Tensor(ACL_FLOAT, {1, 1, n, n}));

FOOTHILL_BENCHMARK(GatherV2, aclnnGatherV2, Random(ACL_FLOAT, square), 0, Indices({n}, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(IndexSelectColumns, aclnnIndexSelect, Random(ACL_FLOAT, square), 1, Indices({n}, n),
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Embedding, aclnnEmbedding, Random(ACL_FLOAT, square), Indices({1, n}, n),
                   Tensor(ACL_FLOAT, {1, n, n}));
FOOTHILL_BENCHMARK(EmbeddingDenseBackward, aclnnEmbeddingDenseBackward, Random(ACL_FLOAT, square), Indices({n}, n), n,
                   UINT64_MAX, false, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(Gather, aclnnGather, Random(ACL_FLOAT, square), 1, Indices(square, n), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(IndexPoints, aclnnIndex, Random(ACL_FLOAT, square),
                   TensorList({Indices({n, 1}, n), Indices({n}, n)}), Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(MaskedSelect, aclnnMaskedSelect, Random(ACL_FLOAT, square), Indices(square, 2).To(ACL_BOOL),
                   Tensor(ACL_FLOAT, {n * n}));
FOOTHILL_BENCHMARK(Nonzero, aclnnNonzero, Indices(square, 2).To(ACL_BOOL), Tensor(ACL_INT64, {n * n, 2}));
FOOTHILL_BENCHMARK(IndexCopy, aclnnInplaceIndexCopy, Tensor(ACL_FLOAT, square), 0, Indices({n}, n),
                   Random(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(IndexCopyOneRow, aclnnInplaceIndexCopy, Tensor(ACL_FLOAT16, square), 0, Indices({1}, n),
                   Random(ACL_FLOAT16, {1, n}));
FOOTHILL_BENCHMARK(IndexCopyElements, aclnnInplaceIndexCopy, Tensor(ACL_FLOAT16, {n * n, 1}), 0,
                   Indices({64 * n}, n* n), Random(ACL_FLOAT16, {64 * n, 1}));
FOOTHILL_BENCHMARK(IndexFill, aclnnInplaceIndexFillTensor, Tensor(ACL_FLOAT, square), 0, IntArray(RandomIndices(n, n)),
                   Scalar(1.0F));
FOOTHILL_BENCHMARK(Scatter, aclnnScatter, Random(ACL_FLOAT, square), 1, Indices(square, n), Random(ACL_FLOAT, square),
                   0, Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceScatterAdd, aclnnInplaceScatter, Tensor(ACL_FLOAT, square), 1, Indices(square, n),
                   Random(ACL_FLOAT, square), 1);
FOOTHILL_BENCHMARK(ScatterValue, aclnnScatterValue, Random(ACL_FLOAT, square), 1, Indices(square, n), Scalar(1.0F), 0,
                   Tensor(ACL_FLOAT, square));
FOOTHILL_BENCHMARK(InplaceScatterValue, aclnnInplaceScatterValue, Tensor(ACL_FLOAT, square), 1, Indices(square, n),
                   Scalar(1.0F), 0);

FOOTHILL_BENCHMARK(ArgsortRows, aclnnArgsort, Random(ACL_FLOAT, square), 1, false, Tensor(ACL_INT64, square));
FOOTHILL_BENCHMARK(ArgsortAll, aclnnArgsort, Random(ACL_FLOAT, {n * n}), 0, false, Tensor(ACL_INT64, {n * n}));
