// One task's share of the tensors: its queries and results, and the keys and values that they attend to.
#if defined(FOOTHILL_ATTENTION_TASK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ATTENTION_TASK_INL_H
#undef FOOTHILL_ATTENTION_TASK_INL_H
#else
#define FOOTHILL_ATTENTION_TASK_INL_H
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include "aclnn/aclnn_base.h"
#include "op_kernel/attention/attention.h"
#include "op_kernel/matmul/gemm.h"
#include "op_kernel/simd/math-inl.h"
#include "runtime/error.h"
#include "runtime/parallel.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE::attention {

inline constexpr int64_t kWidth = kLanes<float>;
inline constexpr int64_t kBlockKeys = 128;

/// Of a block's scores or addends. It leaves room for a whole pack at any key.
inline constexpr int64_t kBlockPitch = kBlockKeys + 16;

constexpr int64_t Padded(int64_t count) { return RoundUp(count, kWidth); }

struct KeyRange {
  int64_t first;
  int64_t count;

  int64_t end() const { return first + count; }
};

template <class T>
struct Tensors {
  const T* query;
  const T* key;
  const T* value;
  const T* bias;
  const uint8_t* mask;
  const int32_t* table;
  T* out;
  float* log_sum;
};

/// Widens `count` elements `step` apart, and fills the last pack with zeros.
template <class T>
HWY_INLINE void Widen(float* to, const T* from, int64_t step, int64_t count) {
  if (step == 1) {
    ForEachPack<T>(count, [&](int64_t i, int64_t n) HWY_ATTR { Store<float>(LoadFirst(from + i, n), to + i); });
  } else {
    for (int64_t i = 0; i < Padded(count); ++i)
      to[i] = i < count ? static_cast<float>(ReadElement<T>(from, i * step)) : 0;
  }
}

template <class T>
class Task {
 public:
  /// `problem` counts batches and key heads.
  Task(const AttentionTiling& tiling, const Tensors<T>& tensors, int64_t problem, int64_t first_row)
      : tiling_(tiling),
        tensors_(tensors),
        batch_(problem / tiling.key_heads),
        key_head_(problem % tiling.key_heads),
        rows_(std::min(tiling.task_rows, tiling.Rows() - first_row)) {
    for (int64_t row = 0; row < rows_; ++row) {
      queries_[row] = {(first_row + row) / tiling.group, key_head_ * tiling.group + (first_row + row) % tiling.group};
    }
  }

  const AttentionTiling& tiling() const { return tiling_; }
  const Tensors<T>& tensors() const { return tensors_; }
  int64_t rows() const { return rows_; }

  /// Where a row starts in a tensor that has one for each query.
  int64_t Offset(const HeadStrides& strides, int64_t row) const {
    return batch_ * strides.batch + queries_[row].head * strides.head + queries_[row].position * strides.row;
  }

  /// The part of `keys` that lengths and the sparse mode leave to a row. Its count may be negative.
  KeyRange Band(int64_t row, KeyRange keys) const {
    const int64_t position = queries_[row].position;
    if (position >= tiling_.counted_queries) return {keys.first, 0};
    const int64_t first = std::max(keys.first, position - tiling_.before);
    return {first, std::min(keys.end(), position + tiling_.after + 1) - first};
  }

  /// Calls `body` for the blocks of `keys` that may hold some row's band. None crosses a page.
  template <class Body>
  void ForEachBlock(KeyRange keys, const Body& body) const {
    const int64_t end = std::min(keys.end(), queries_[rows_ - 1].position + tiling_.after + 1);
    for (int64_t first = std::max(keys.first, queries_[0].position - tiling_.before); first < end;) {
      int64_t count = std::min(kBlockKeys, end - first);
      if (tensors_.table != nullptr) count = std::min(count, tiling_.page_keys - first % tiling_.page_keys);
      body(KeyRange{first, count});
      first += count;
    }
  }

  /// The rows from `first` to the end of its page.
  InputMatrix Keys(int64_t first) const { return RowsFrom(tensors_.key, tiling_.key, first); }
  InputMatrix Values(int64_t first) const { return RowsFrom(tensors_.value, tiling_.value, first); }

  /// Scaled, and padded with zeros to whole packs.
  void LoadQuery(int64_t row, float* to) const {
    Widen(to, tensors_.query + Offset(tiling_.query, row), tiling_.query.column, tiling_.depth);
    for (int64_t i = 0; i < tiling_.depth; i += kWidth) Store<float>(Load(to + i) * tiling_.scale, to + i);
  }

  /// `weighted` is the sum of value * e^(score - highest), in whole packs, and `total` the sum of those weights.
  void StoreResult(int64_t row, const float* weighted, float highest, float total) const {
    T* to = tensors_.out + Offset(tiling_.out, row);
    const bool blind = total == 0;
    if (tiling_.out.column == 1 && !blind) {
      ForEachPack<T>(tiling_.value_depth,
                     [&](int64_t i, int64_t n) HWY_ATTR { StoreFirst<T>(Load(weighted + i) / total, to + i, n); });
    } else {
      for (int64_t i = 0; i < tiling_.value_depth; ++i) {
        WriteElement(to, i * tiling_.out.column, T(blind ? 0 : weighted[i] / total));
      }
    }
    if (tensors_.log_sum != nullptr) {
      WriteElement(tensors_.log_sum, Offset(tiling_.log_sum, row), blind ? kInfinity : highest + std::log(total));
    }
  }

 private:
  struct Query {
    int64_t position;
    int64_t head;
  };

  InputMatrix RowsFrom(const T* tensor, const HeadStrides& strides, int64_t first) const {
    return {tensor + KeyOffset(strides, first), op::kDtypeOf<T>, strides.row, strides.column};
  }

  int64_t KeyOffset(const HeadStrides& strides, int64_t index) const {
    if (tensors_.table == nullptr) return batch_ * strides.batch + key_head_ * strides.head + index * strides.row;
    const int64_t slot = index / tiling_.page_keys;
    const int64_t page =
        ReadElement<int32_t>(tensors_.table, batch_ * tiling_.table.batch + slot * tiling_.table.column);
    if (page < 0 || page >= tiling_.pages) {
      Fail(ACLNN_ERR_PARAM_INVALID, "blockTableOptional[", tiling_.first_batch + batch_, ", ", slot,
           "] must be from 0 to ", tiling_.pages - 1, ", got ", page);
    }
    return page * strides.batch + key_head_ * strides.head + index % tiling_.page_keys * strides.row;
  }

  const AttentionTiling& tiling_;
  const Tensors<T>& tensors_;
  int64_t batch_;
  int64_t key_head_;
  int64_t rows_;
  std::array<Query, AttentionTiling::kMostTaskRows> queries_;
};

}  // namespace foothill::kernel::HWY_NAMESPACE::attention
HWY_AFTER_NAMESPACE();

#endif
