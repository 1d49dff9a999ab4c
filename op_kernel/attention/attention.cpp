#include "op_kernel/attention/attention.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "op_kernel/matmul/gemm.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/attention/attention.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/attention/softmax-inl.h"
#include "op_kernel/attention/visibility-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using namespace attention;

template <class T>
void AttendTo(const Task<T>& task, KeyRange segment, const OnlineSoftmax& softmax) {
  const AttentionTiling& tiling = task.tiling();
  const int64_t rows = task.rows();
  const int64_t query_pitch = RoundUp(tiling.depth, 16) + 16;  // no power of two, which would crowd cache sets
  const Scratch<float> queries(rows * query_pitch);
  const Scratch<float> scores(rows * kBlockPitch);
  for (int64_t row = 0; row < rows; ++row) {
    task.LoadQuery(row, &queries[row * query_pitch]);
    softmax.Clear(row);
  }
  Visibility<T> visibility(task);
  task.ForEachBlock(segment, [&](KeyRange block) {
    const KeyRange keys = visibility.Examine(block);
    if (keys.count == 0) return;
    Gemm({.m = rows,
          .n = keys.count,
          .k = tiling.depth,
          .a = {queries.data(), ACL_FLOAT, query_pitch, 1},
          .b = task.Keys(keys.first).Transposed(),
          .c = {scores.data(), ACL_FLOAT, kBlockPitch, 1}});
    for (int64_t row = 0; row < rows; ++row) {
      softmax.Weigh(row, &scores[row * kBlockPitch], visibility.Addends(row, keys.first), keys.count);
    }
    Gemm({.m = rows,
          .n = tiling.value_depth,
          .k = keys.count,
          .a = {scores.data(), ACL_FLOAT, kBlockPitch, 1},
          .b = task.Values(keys.first),
          .c = softmax.weighted(),
          .accumulate = true});
  });
}

/// Each segment of the keys on its own, and then merged in order.
template <class T>
void Run(const Task<T>& task) {
  const AttentionTiling& tiling = task.tiling();
  const int64_t size = OnlineSoftmax::SizeFor(tiling);
  const int64_t segment_keys = RoundUp(CeilDiv(tiling.keys, tiling.segments), kBlockKeys);
  const Scratch<float> memory(tiling.segments * size);
  const auto softmax = [&](int64_t segment) { return OnlineSoftmax(tiling, &memory[segment * size]); };
  ParallelRanges(tiling.segments, 1, [&](int64_t segment, int64_t /*end*/) {
    const int64_t first = segment * segment_keys;
    AttendTo(task, {first, std::min(segment_keys, tiling.keys - first)}, softmax(segment));
  });
  const OnlineSoftmax result = softmax(0);
  for (int64_t row = 0; row < task.rows(); ++row) {
    for (int64_t segment = 1; segment < tiling.segments; ++segment) result.Merge(row, softmax(segment));
    task.StoreResult(row, result.weighted(row), result.highest(row), result.total(row));
  }
}

template <class T>
void Attend(const AttentionTiling& tiling, const Tensors<T>& tensors) {
  const int64_t tiles = CeilDiv(tiling.Rows(), tiling.task_rows);
  const int64_t tasks = tiling.batches * tiling.key_heads * tiles;
  // Threads share either the tasks or each task's segments.
  const int64_t grain = tiling.segments > 1 ? tasks : GrainFor(tiling.task_rows * tiling.RowWork());
  ParallelRanges(tasks, grain, [&](int64_t begin, int64_t end) {
    // The last rows go first: under a causal mask they take longest.
    for (int64_t i = begin; i < end; ++i)
      Run(Task<T>(tiling, tensors, i / tiles, (tiles - 1 - i % tiles) * tiling.task_rows));
  });
}

void Attention(const AttentionTiling& tiling, const void* query, const void* key, const void* value, const void* bias,
               const uint8_t* mask, const int32_t* table, void* out, float* log_sum) {
  VisitDtype(TypeList<Float16, BFloat16>(), tiling.dtype, [&]<class T>(T /*type*/) {
    Attend<T>(tiling, {static_cast<const T*>(query), static_cast<const T*>(key), static_cast<const T*>(value),
                       static_cast<const T*>(bias), mask, table, static_cast<T*>(out), log_sum});
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string AttentionTiling::Describe() const {
  return absl::StrCat(batches * key_heads, " problem(s) of ", Rows(), " rows by ", keys, " keys, in tiles of ",
                      task_rows, " rows and ", segments, " segment(s)");
}

void Attention(const AttentionTiling& tiling, const void* query, const void* key, const void* value, const void* bias,
               const uint8_t* mask, const int32_t* table, void* out, float* log_sum) {
  FOOTHILL_DISPATCH(Attention)(tiling, query, key, value, bias, mask, table, out, log_sum);
}

}  // namespace foothill::kernel
#endif
