// The passes over a row that a RowOp is written in.
#if defined(FOOTHILL_ROWS_ROW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ROWS_ROW_INL_H
#undef FOOTHILL_ROWS_ROW_INL_H
#else
#define FOOTHILL_ROWS_ROW_INL_H
#endif

#include <algorithm>
#include <array>
#include <limits>

#include "op_kernel/rows/driver.h"
#include "op_kernel/simd/memory-inl.h"
#include "op_kernel/tile/block_copy.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// As an input of a pass: the terms that Sum kept.
inline constexpr int kKept = -1;

/// A row stored as T. The template arguments of a pass are the operands whose packs its function receives.
template <class T>
class Row {
 public:
  using V = Pack<T>;
  using Real = std::conditional_t<Half<T>, float, T>;

  explicit Row(RowSource& source) : source_(source) {}

  double length() const { return static_cast<double>(source_.length); }
  double parameter() const { return source_.parameter; }
  bool CanKeep() const { return source_.kept != nullptr; }

  float Get(int coefficient) const { return source_.Get(coefficient); }

  template <class Value>
  void Set(int statistic, Value value) const {
    source_.Set(statistic, &value, op::kDtypeOf<Value>);
  }

  /// Calls `body(start, count, pointers...)` for each piece in turn.
  template <int... kOperands, class Body>
  HWY_INLINE void ForEachPiece(const Body& body) const {
    constexpr unsigned kMask = ((kOperands == kKept ? 0U : 1U << std::max(kOperands, 0)) | ...);
    const int64_t pieces = source_.pieces;
    for (int64_t index = 0; index < pieces; ++index) {
      if (pieces > 1) source_.Open(index, kMask);
      body(source_.piece.start, source_.piece.count, Data<kOperands>()...);
      if (pieces > 1) source_.Close(kMask);
    }
  }

  /// The largest element. It means nothing if there is a NaN.
  template <int kInput>
  [[gnu::flatten]] Real Largest() const {
    constexpr Real kLowest = -std::numeric_limits<Real>::infinity();
    V largest = kLowest;
    ForEachPiece<kInput>([&](int64_t /*start*/, int64_t count, const T* x) {
      const auto term = [x](int64_t i, int64_t n) { return LoadFirst(x + i, n); };
      largest = FastMax(largest, Fold(0, count, kLowest, term, [](V a, V b) { return FastMax(a, b); }));
    });
    return MaxOfLanes(largest);
  }

  /// The sum of `function`, totalled in f64 so that the error does not grow with the length.
  template <int... kInputs, class Function>
  double Sum(const Function& function) const {
    return Add<false, kInputs...>(function);
  }

  /// The same, leaving the terms as kKept if CanKeep.
  template <int... kInputs, class Function>
  double SumAndKeep(const Function& function) const {
    return Add<true, kInputs...>(function);
  }

  /// Stores `function` in kOutput, or, if it returns an array, in kOutput and the operands after it.
  template <int kOutput, int... kInputs, class Function>
  void Write(const Function& function) const {
    if constexpr (std::is_same_v<decltype(function((static_cast<void>(kInputs), V())...)), V>) {
      WriteAll<kOutput, kOutput, kInputs...>([function](auto... x) { return std::array{function(x...)}; });
    } else {
      WriteAll<kOutput, kOutput + 1, kInputs...>(function);
    }
  }

 private:
  static constexpr int64_t kStep = kLanes<T>;
  static constexpr int64_t kChains = 4;  // enough to hide the latency of a fold

  template <int kOperand>
  HWY_INLINE auto* Data() const {
    if constexpr (kOperand == kKept) {
      return static_cast<Real*>(source_.kept) + source_.piece.start;
    } else {
      return reinterpret_cast<T*>(source_.piece.data[kOperand]);
    }
  }

  template <class Term, class Combine>
  static HWY_INLINE V Fold(int64_t i, int64_t end, Real identity, const Term& term, const Combine& combine) {
    V a = identity;
    V b = identity;
    V c = identity;
    V d = identity;
    for (; i + kChains * kStep <= end; i += kChains * kStep) {
      a = combine(a, term(i, kStep));
      b = combine(b, term(i + kStep, kStep));
      c = combine(c, term(i + 2 * kStep, kStep));
      d = combine(d, term(i + 3 * kStep, kStep));
    }
    for (; i + kStep <= end; i += kStep) a = combine(a, term(i, kStep));
    if (i < end) b = combine(b, Select(V::Iota() < static_cast<Real>(end - i), term(i, end - i), identity));
    return combine(combine(a, b), combine(c, d));
  }

  template <bool kKeeps, int... kInputs, class Function>
  [[gnu::flatten]] double Add(Function function) const {
    constexpr int64_t kRun = 32 * kChains * kStep;
    Real* const kept = kKeeps ? static_cast<Real*>(source_.kept) : nullptr;
    double total = 0;
    ForEachPiece<kInputs...>([&](int64_t start, int64_t count, const auto*... x) {
      const auto term = [=](int64_t i, int64_t n) {
        const V value = function(LoadFirst(x + i, n)...);
        if (kept != nullptr) StoreFirst(value, kept + start + i, n);
        return value;
      };
      for (int64_t i = 0; i < count; i += kRun)
        total += SumOfLanes(Fold(i, std::min(count, i + kRun), 0, term, [](V a, V b) { return a + b; }));
    });
    return total;
  }

  /// Every input of a pack is read before any output is written, so they may be the same memory.
  template <int kFirst, int kLast, int... kInputs, class Function>
  [[gnu::flatten]] void WriteAll(Function function) const {
    ForEachPiece<kFirst, kLast, kInputs...>([&](int64_t /*start*/, int64_t count, T* first, T* last, const auto*... x) {
      const int64_t bytes = count * static_cast<int64_t>(sizeof(T));
      const bool stream = source_.stream && CanStream(first, bytes) && CanStream(last, bytes);
      // Loading the next row meanwhile keeps memory busy in both directions.
      const uintptr_t next = reinterpret_cast<uintptr_t>(source_.ahead != 0 ? Data<0>() : first) + source_.ahead;
      const bool prefetches = source_.ahead != 0;
      ForEachPack<T>(count, [=](int64_t i, int64_t n) {
        if (prefetches) __builtin_prefetch(reinterpret_cast<const void*>(next + i * sizeof(T)));
        const std::array<V, kLast - kFirst + 1> values = function(LoadFirst(x + i, n)...);
        StoreFirst(values.front(), first + i, n, stream);
        if constexpr (kLast != kFirst) StoreFirst(values.back(), last + i, n, stream);
      });
    });
  }

  RowSource& source_;
};

/// The base of a row function `F` with `template <class T> static void Apply(Row<T>)`. A row is stored as the operands'
/// common type if that is one of `Types`, and else as F::Storage of it.
template <class F, class... Types>
struct RowFunction {
  static constexpr int64_t kWork = 1;
  static constexpr bool kKeeps = false;

  static aclDataType Storage(aclDataType common) { return common; }

  static RowLoop LoopFor(aclDataType common) {
    const aclDataType storage = ((common == op::kDtypeOf<Types>) || ...) ? common : F::Storage(common);
    return VisitDtype(TypeList<Types...>(), storage, [&]<class T>(T) { return RowLoop{Run<T>, storage}; });
  }

 private:
  template <class T>
  static void Run(RowSource& source) {
    F::Apply(Row<T>(source));
  }
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

/// Defines `kName`, the RowOp of the row function `Name`. For use under `#if HWY_ONCE`.
#define FOOTHILL_ROW_OP(Name)                                                                        \
  constexpr RowOp k##Name {                                                                          \
    #Name, FOOTHILL_DISPATCH(Name::LoopFor), HWY_NAMESPACE::Name::kWork, HWY_NAMESPACE::Name::kKeeps \
  }

#endif
