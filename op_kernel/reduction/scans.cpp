#include "op_kernel/reduction/scans.h"

#include <algorithm>
#include <cmath>
#include <complex>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/reduction/scans.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/rows/row-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

struct ArgMax : RowFunction<ArgMax, float, double, int64_t> {
  enum Operand { kX, kIndex };

  static aclDataType Storage(aclDataType common) { return common == ACL_INT32 ? ACL_DOUBLE : ACL_FLOAT; }

  /// Only the first block that holds the maximum is searched for its position.
  template <class T>
  static void Apply(Row<T> row) {
    constexpr int64_t kBlock = 1024;
    T best{};
    int64_t index = -1;
    row.template ForEachPiece<kX>([&](int64_t start, int64_t count, const T* x) {
      const T* winner = nullptr;
      for (int64_t i = 0; i < count; i += kBlock) {
        const T largest = LargestOf(x + i, std::min(kBlock, count - i));
        if ((index >= 0 || winner != nullptr) && !Beats(largest, best)) continue;
        best = largest;
        winner = x + i;
      }
      if (winner != nullptr) index = start + (winner - x) + Find(winner, x + count - winner, best);
    });
    row.Set(kIndex, index);
  }

 private:
  template <class T>
  static bool Beats(T a, T b) {
    return a > b || (std::isnan(a) && !std::isnan(b));
  }

  template <class T>
  static T LargestOf(const T* x, int64_t count) {
    const T first = ReadElement<T>(x);
    Vec<T> largest = first;
    Mask<T> unordered = largest != largest;  // NOLINT(misc-redundant-expression)
    ForEachPack<T>(count, [&](int64_t i, int64_t n) {
      const Vec<T> values = LoadFirst(x + i, n, first);
      largest = FastMax(largest, values);
      unordered = unordered | (values != values);  // NOLINT(misc-redundant-expression)
    });
    return unordered.Any() ? std::numeric_limits<T>::quiet_NaN() : std::ranges::max(largest.ToArray());
  }

  /// The position of `value`, or else of a NaN, which must be there.
  template <class T>
  static int64_t Find(const T* x, int64_t count, T value) {
    for (int64_t i = 0;; i += kLanes<T>) {
      const Vec<T> values = LoadFirst(x + i, std::min(kLanes<T>, count - i), value);
      const int64_t lane = ((values == value) | (values != values)).First();  // NOLINT(misc-redundant-expression)
      if (lane >= 0 || i + kLanes<T> >= count) return i + std::max<int64_t>(lane, 0);
    }
  }
};

struct Cumsum : RowFunction<Cumsum, float, double, int64_t, std::complex<double>> {
  enum Operand { kX, kY };

  static constexpr int64_t kWork = 3;

  static aclDataType Storage(aclDataType common) {
    if (op::kComplex.Contains(common)) return ACL_COMPLEX128;
    return op::kFloats.Contains(common) ? ACL_FLOAT : ACL_INT64;
  }

  /// Floats are totalled in f64, and integers without a sign, so that they wrap.
  template <class T>
  static void Apply(Row<T> row) {
    using Total = std::conditional_t<std::is_integral_v<T>, uint64_t,
                                     std::common_type_t<T, std::conditional_t<Complex<T>, T, double>>>;
    Total carried{};
    row.template ForEachPiece<kX, kY>([&](int64_t /*start*/, int64_t count, const T* x, T* y) {
      Total total = carried;
      for (int64_t i = 0; i < count; ++i) {
        total += static_cast<Total>(ReadElement<T>(x, i));
        WriteElement(y, i, static_cast<T>(total));
      }
      carried = total;
    });
  }
};

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_ROW_OP(ArgMax);
FOOTHILL_ROW_OP(Cumsum);

}  // namespace foothill::kernel
#endif
