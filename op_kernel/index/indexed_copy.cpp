#include "op_kernel/index/indexed_copy.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstring>
#include <functional>

#include "op_kernel/tile/block_copy.h"
#include "op_kernel/tile/element_size.h"
#include "runtime/element.h"

namespace foothill::kernel {
namespace {

constexpr int64_t kShortestMemmove = 32;  // bytes
constexpr int64_t kShortestStream = 512;

struct Replace {};

template <class Operation, class T>
void Put(T* to, const T* from) {
  if constexpr (std::is_same_v<Operation, Replace>) {
    WriteElement(to, 0, ReadElement<T>(from));
  } else {
    // Integers wrap, and bools add as `or` and multiply as `and`.
    using Wide = std::conditional_t<Half<T>, float, std::conditional_t<std::is_integral_v<T>, uint64_t, T>>;
    const auto read = [](const T* element) { return ConvertElement<Wide>(ReadElement<T>(element)); };
    WriteElement(to, 0, ConvertElement<T>(Operation()(read(to), read(from))));
  }
}

/// A row that one index places as a whole.
template <class Operation, class T>
void PutRow(T* to, int64_t to_step, const T* from, int64_t from_step, int64_t count, bool stream) {
  const auto bytes = static_cast<int64_t>(count * sizeof(T));
  if (!std::is_same_v<Operation, Replace> || bytes < kShortestMemmove) {
    for (int64_t i = 0; i < count; ++i) Put<Operation>(to + i * to_step, from + i * from_step);
  } else if (to_step != 1 || from_step != 1) {
    CopyBlock(to, {0, to_step}, from, {0, from_step}, {1, count}, sizeof(T));
  } else if (stream && bytes >= kShortestStream) {
    StreamBytes(to, from, bytes);
  } else {
    std::memmove(to, from, bytes);
  }
}

struct Tile {
  void* to;
  const void* from;
  const void* indices;
  Extent extent;
  bool stream;
};

template <class Operation, class T, class Index>
void RunTile(const IndexedCopyTiling& tiling, Tile tile) {
  // Copies, since any store might change the tiling for all that the compiler knows.
  const auto across = tiling.nest[0].stride;
  const auto down = tiling.nest[1].stride;
  const int64_t to_jump = tiling.to_jump;
  const int64_t from_jump = tiling.from_jump;
  const auto most = static_cast<uint64_t>(tiling.range.limit - 1);
  // The indices have been checked, but a caller's mistake may put them under the target.
  const auto index_at = [&](int64_t offset) {
    return static_cast<int64_t>(std::min(static_cast<uint64_t>(ReadElement<Index>(tile.indices, offset)), most));
  };

  for (int64_t row = 0; row < tile.extent.rows; ++row) {
    T* const to = static_cast<T*>(tile.to) + row * down[0];
    const T* const from = static_cast<const T*>(tile.from) + row * down[1];
    if (across[2] == 0) {
      const int64_t index = index_at(row * down[2]);
      PutRow<Operation>(to + index * to_jump, across[0], from + index * from_jump, across[1], tile.extent.columns,
                        tile.stream);
      continue;
    }
    for (int64_t i = 0; i < tile.extent.columns; ++i) {
      const int64_t index = index_at(row * down[2] + i * across[2]);
      Put<Operation>(to + i * across[0] + index * to_jump, from + i * across[1] + index * from_jump);
    }
  }
}

using TileFunction = void (*)(const IndexedCopyTiling&, Tile);

template <class Index>
TileFunction ChooseFunction(const IndexedCopyTiling& tiling) {
  if (tiling.combine == Combine::kReplace) {
    return VisitElementSize(op::SizeOf(tiling.dtype), []<class T>(T) { return &RunTile<Replace, T, Index>; });
  }
  using Numbers = TypeList<float, Float16, BFloat16, double, bool, int8_t, uint8_t, int16_t, int32_t, int64_t,
                           std::complex<float>, std::complex<double>>;
  return VisitDtype(Numbers(), tiling.dtype, [&]<class T>(T) {
    return tiling.combine == Combine::kAdd ? &RunTile<std::plus<>, T, Index> : &RunTile<std::multiplies<>, T, Index>;
  });
}

}  // namespace

std::string IndexedCopyTiling::Describe() const {
  return absl::StrCat(nest.Describe(), ", indices below ", range.limit);
}

void IndexedCopy(const IndexedCopyTiling& tiling, void* to, const void* from, const void* indices) {
  if (tiling.listed != nullptr) indices = tiling.listed;
  CheckIndices(tiling.range, indices);

  const LoopNest& nest = tiling.nest;
  const TileFunction run =
      tiling.range.dtype == ACL_INT32 ? ChooseFunction<int32_t>(tiling) : ChooseFunction<int64_t>(tiling);
  const int64_t size = op::SizeOf(tiling.dtype);
  const int64_t index_size = op::SizeOf(tiling.range.dtype);
  // Only a gather streams: it writes each element once.
  const bool stream = tiling.to_jump == 0 && tiling.from_jump != 0 && ShouldStream(2 * nest.Count() * size);
  ParallelRanges(nest.TileCount(), GrainFor(nest[0].tile * nest[1].tile), [&](int64_t begin, int64_t end) {
    TileCursor cursor(nest, begin);
    for (int64_t tile = begin; tile < end; ++tile, cursor.Next()) {
      run(tiling, {static_cast<std::byte*>(to) + cursor.offset(0) * size,
                   static_cast<const std::byte*>(from) + cursor.offset(1) * size,
                   static_cast<const std::byte*>(indices) + cursor.offset(2) * index_size,
                   {cursor.size(1), cursor.size(0)},
                   stream});
    }
    if (stream) FinishStreaming();
  });
}

}  // namespace foothill::kernel
