#include "op_host/attention.h"

#include <algorithm>

#include "op_kernel/attention/attention.h"
#include "runtime/parallel.h"

namespace l0op {
namespace {

using namespace foothill;
using kernel::AttentionTiling;

constexpr int64_t kWantedTasks = 32;
constexpr int64_t kLeastSegmentKeys = 512;
constexpr int64_t kMostSegmentedRows = 16;  // each segment keeps its own results

kernel::HeadStrides StridesOf(const aclTensor* tensor) {
  if (tensor == nullptr) return {};
  const auto along = [tensor](int axis) { return tensor->dim(axis) == 1 ? 0 : tensor->stride(axis); };
  return {along(0), along(1), along(2), along(3)};
}

template <class T>
T OfBatch(std::span<const T> values, int64_t batch) {
  return values[values.size() == 1 ? 0 : batch];
}

void Tile(AttentionTiling& tiling) {
  tiling.task_rows = std::min(tiling.Rows(), AttentionTiling::kMostTaskRows);
  // Segments are worth it when there are more of them than problems.
  const int64_t segments = std::min(tiling.keys / kLeastSegmentKeys, kWantedTasks);
  tiling.segments = tiling.Rows() <= kMostSegmentedRows && segments > tiling.batches * tiling.key_heads ? segments : 1;
}

/// Records `count` batches that have the same lengths and lie in one tensor of keys.
void RecordBatches(const AttentionArguments& arguments, int64_t first, int64_t count, aclOpExecutor& plan) {
  const auto part = [&](const aclTensor* tensor) {
    if (tensor == nullptr || tensor->IsEmpty() || tensor->dim(0) == 1 || tensor->dim(0) == count) return tensor;
    op::Shape shape = tensor->shape();
    shape[0] = count;
    return &plan.View(*tensor, shape, tensor->strides(), first * tensor->stride(0));
  };
  const bool paged = arguments.page_table != nullptr;
  const aclTensor& query = *arguments.query;
  const aclTensor* key = paged ? arguments.keys[0] : part(OfBatch(arguments.keys, first));
  const aclTensor* value = paged ? arguments.values[0] : part(OfBatch(arguments.values, first));
  const int64_t queries = arguments.query_lengths.empty() ? query.dim(2) : OfBatch(arguments.query_lengths, first);
  const int64_t keys = arguments.key_lengths.empty() ? key->dim(2) : OfBatch(arguments.key_lengths, first);
  const int64_t shift = arguments.band.from_end ? keys - queries : 0;
  const auto bounded = [](int64_t reach) { return std::clamp(reach, -op::kMaxElements, op::kMaxElements); };

  AttentionTiling tiling{
      .dtype = query.dtype(),
      .first_batch = first,
      .batches = count,
      .key_heads = key->dim(1),
      .group = query.dim(1) / key->dim(1),
      .queries = query.dim(2),
      .counted_queries = queries,
      .keys = keys,
      .depth = query.dim(3),
      .value_depth = value->dim(3),
      .scale = static_cast<float>(arguments.scale),
      .before = bounded(arguments.band.before) - shift,
      .after = bounded(arguments.band.after) + shift,
      .pages = key->dim(0),
      .page_keys = key->dim(2),
      .query = StridesOf(&query),
      .key = StridesOf(key),
      .value = StridesOf(value),
      .bias = StridesOf(arguments.bias),
      .mask = StridesOf(arguments.mask),
      .table = StridesOf(arguments.page_table),
      .out = StridesOf(arguments.out),
      .log_sum = StridesOf(arguments.log_sum),
      .task_rows = 0,
      .segments = 0,
  };
  Tile(tiling);
  plan.Record<kernel::Attention>("Attention", part(&query), key, value, part(arguments.bias), part(arguments.mask),
                                 part(arguments.page_table), part(arguments.out), part(arguments.log_sum)) = tiling;
  const int64_t rows = count * query.dim(1) * query.dim(2);
  plan.AddWork(std::min(rows, op::kMaxElements / tiling.RowWork() + 1) * tiling.RowWork());
}

}  // namespace

void Attention(const AttentionArguments& arguments, aclOpExecutor& plan) {
  for (const auto& cache : {arguments.keys, arguments.values}) {
    for (const aclTensor* tensor : cache) plan.MarkPartlyRead(*tensor);
  }
  const int64_t batches = arguments.query->dim(0);
  const bool uniform =
      arguments.keys.size() == 1 && arguments.query_lengths.size() <= 1 && arguments.key_lengths.size() <= 1;
  const int64_t step = uniform ? batches : 1;
  for (int64_t first = 0; first < batches; first += step) RecordBatches(arguments, first, step, plan);
}

}  // namespace l0op
