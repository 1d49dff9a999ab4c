#include "op_kernel/attention/rotary.h"

#include <absl/strings/str_cat.h>

#include "op_kernel/tile/block_copy.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/attention/rotary.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

// Both rotations read a pair before they write it, since y may be x.

template <class T>
HWY_INLINE void RotateHalves(T* y, const T* x, const T* cos, const T* sin, int64_t half) {
  ForEachPack<T>(half, [&](int64_t i, int64_t n) HWY_ATTR {
    const int64_t j = half + i;
    const Floats first = LoadFirst(x + i, n);
    const Floats second = LoadFirst(x + j, n);
    StoreFirst<T>(MulAdd(first, LoadFirst(cos + i, n), -second * LoadFirst(sin + i, n)), y + i, n);
    StoreFirst<T>(MulAdd(second, LoadFirst(cos + j, n), first * LoadFirst(sin + j, n)), y + j, n);
  });
}

template <class T>
HWY_INLINE void RotateNeighbours(T* y, const T* x, const T* cos, const T* sin, int64_t depth) {
#if HWY_TARGET == HWY_SCALAR
  for (int64_t i = 0; i < depth; i += 2) RotateHalves(y + i, x + i, cos + i, sin + i, 1);
#else
  ForEachPack<T>(depth, [&](int64_t i, int64_t n) HWY_ATTR {
    const Floats own = LoadFirst(x + i, n);
    const Floats partner = hn::Reverse2(Tag<float>(), hn::OddEven((-own).raw, own.raw));
    StoreFirst<T>(MulAdd(own, LoadFirst(cos + i, n), partner * LoadFirst(sin + i, n)), y + i, n);
  });
#endif
}

/// One dense row. `spare` has room for another.
template <class T>
HWY_INLINE void RotateRow(RotaryMode mode, int64_t depth, T* y, const T* x, const T* cos, const T* sin, T* spare) {
  if (mode == RotaryMode::kInterleave) return RotateNeighbours(y, x, cos, sin, depth);
  if (mode == RotaryMode::kInterleaveHalf) {
    for (int64_t i = 0; i < depth / 2; ++i) {
      spare[i] = x[2 * i];
      spare[depth / 2 + i] = x[2 * i + 1];
    }
    x = spare;
  }
  const int64_t part = mode == RotaryMode::kQuarter ? depth / 2 : depth;
  for (int64_t i = 0; i < depth; i += part) RotateHalves(y + i, x + i, cos + i, sin + i, part / 2);
}

template <class T>
void RotateTiles(const RotaryTiling& tiling, int64_t begin, int64_t end, T* y, const T* x, const T* cos, const T* sin) {
  const int64_t depth = tiling.depth;
  const Scratch<T> dense(5 * depth);  // a row for each operand, and a spare
  TileCursor tile(tiling.rows, begin);
  for (; begin < end; ++begin, tile.Next()) {
    for (int64_t row = 0; row < tile.size(0); ++row) {
      const auto offset = [&](int operand) { return tile.offset(operand) + row * tiling.rows[0].stride[operand]; };
      const auto read = [&](int operand, const T* tensor) -> const T* {
        if (tiling.steps[operand] == 1) return tensor + offset(operand);
        T* copy = &dense[operand * depth];
        CopyBlock(copy, {0, 1}, tensor + offset(operand), {0, tiling.steps[operand]}, {1, depth}, sizeof(T));
        return copy;
      };
      T* result = tiling.steps[0] == 1 ? y + offset(0) : dense.data();
      RotateRow(tiling.mode, depth, result, read(1, x), read(2, cos), read(3, sin), &dense[4 * depth]);
      if (tiling.steps[0] != 1) CopyBlock(y + offset(0), {0, tiling.steps[0]}, result, {0, 1}, {1, depth}, sizeof(T));
    }
  }
}

void Rotary(const RotaryTiling& tiling, void* y, const void* x, const void* cos, const void* sin) {
  ParallelRanges(tiling.rows.TileCount(), GrainFor(tiling.rows[0].tile * tiling.depth),
                 [&](int64_t begin, int64_t end) {
                   VisitDtype(FloatElements(), tiling.dtype, [&]<class T>(T /*type*/) {
                     RotateTiles(tiling, begin, end, static_cast<T*>(y), static_cast<const T*>(x),
                                 static_cast<const T*>(cos), static_cast<const T*>(sin));
                   });
                 });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

std::string RotaryTiling::Describe() const { return absl::StrCat("rows of ", depth, ": ", rows.Describe()); }

void Rotary(const RotaryTiling& tiling, void* y, const void* x, const void* cos, const void* sin) {
  FOOTHILL_DISPATCH(Rotary)(tiling, y, x, cos, sin);
}

}  // namespace foothill::kernel
#endif
