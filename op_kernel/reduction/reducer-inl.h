// Turns an associative function of packs into the loops of a ReductionOp.
#if defined(FOOTHILL_REDUCTION_REDUCER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_REDUCTION_REDUCER_INL_H
#undef FOOTHILL_REDUCTION_REDUCER_INL_H
#else
#define FOOTHILL_REDUCTION_REDUCER_INL_H
#endif

#include <algorithm>
#include <array>
#include <complex>

#include "op_kernel/reduction/driver.h"
#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// The base of a reducer `R` with `static V Combine(V, V)`, for packs and scalars, and `kIdentity<T>`.
/// It may hide Map, which sees each element first, Finish, which sees each total last, and LoopsFor.
/// Tiles of f32 are folded in f32 and totalled in f64, so the error does not grow with the length.
template <class R>
struct Reducer {
  static ReductionLoops LoopsFor(aclDataType result) {
    if (op::kFloats.Contains(result)) return Loops<float, double>();
    if (result == ACL_DOUBLE) return Loops<double, double>();
    if (op::kComplex.Contains(result)) return Loops<std::complex<double>, std::complex<double>>();
    return Loops<int64_t, int64_t>();
  }

  template <class V>
  static V Map(V x, double /*parameter*/) {
    return x;
  }

  template <class Total>
  static Total Finish(Total total, int64_t /*terms*/, double /*parameter*/) {
    return total;
  }

 protected:
  template <class T, class Total>
  static ReductionLoops Loops() {
    return {Start<Total>,     FoldRows<T, Total>, FoldColumns<T, Total>, Merge<Total, Total>,
            FinishAll<Total>, op::kDtypeOf<T>,    op::kDtypeOf<Total>};
  }

 private:
  template <class Total>
  static void FinishAll(void* totals, int64_t count, int64_t terms, double parameter) {
    auto* each = static_cast<Total*>(totals);
    for (int64_t i = 0; i < count; ++i) each[i] = R::Finish(each[i], terms, parameter);
  }

  template <class Total>
  static void Start(void* totals, int64_t count) {
    std::fill_n(static_cast<Total*>(totals), count, R::template kIdentity<Total>);
  }

  template <class T, class Total>
  static void Merge(void* totals, const void* others, int64_t count) {
    auto* to = static_cast<Total*>(totals);
    const auto* from = static_cast<const T*>(others);
    for (int64_t i = 0; i < count; ++i) to[i] = R::Combine(to[i], Total{from[i]});
  }

  template <class T, class Total>
  static void FoldRows(void* totals, TileReader::Rows tile, Extent extent, double parameter) {
    constexpr int64_t kChains = 4;  // enough to hide the latency of Combine
    constexpr T kIdentity = R::template kIdentity<T>;
    for (int64_t row = 0; row < extent.rows; ++row) {
      const T* in = static_cast<const T*>(tile.data) + row * tile.stride;
      std::array<Pack<T>, kChains> chains;
      chains.fill(kIdentity);
      int64_t done = 0;
      for (; done + kChains * kLanes<T> <= extent.columns; done += kChains * kLanes<T>) {
        for (int64_t k = 0; k < kChains; ++k)
          chains[k] = R::Combine(chains[k], R::Map(Load(in + done + k * kLanes<T>), parameter));
      }
      Pack<T> folded = R::Combine(R::Combine(chains[0], chains[1]), R::Combine(chains[2], chains[3]));
      ForEachPack<T>(extent.columns - done, [&](int64_t i, int64_t n) {
        Pack<T> terms = R::Map(LoadFirst(in + done + i, n), parameter);
        if constexpr (kLanes<T> > 1) terms = Select(Pack<T>::Iota() < static_cast<T>(n), terms, kIdentity);
        folded = R::Combine(folded, terms);
      });
      std::array<T, kLanes<T>> lanes;
      Store(folded, lanes.data());
      Total& total = static_cast<Total*>(totals)[row];
      for (const T lane : lanes) total = R::Combine(total, Total{lane});
    }
  }

  template <class T, class Total>
  static void FoldColumns(void* totals, TileReader::Rows tile, Extent extent, double parameter) {
    constexpr int64_t kStrip = 256;
    alignas(64) std::array<T, kStrip> strip;
    for (int64_t first = 0; first < extent.columns; first += kStrip) {
      const T* in = static_cast<const T*>(tile.data) + first;
      const int64_t width = std::min(kStrip, extent.columns - first);
      ForEachPack<T>(width, [&](int64_t i, int64_t n) {
        Pack<T> folded = R::Map(LoadFirst(in + i, n), parameter);
        for (int64_t row = 1; row < extent.rows; ++row)
          folded = R::Combine(folded, R::Map(LoadFirst(in + row * tile.stride + i, n), parameter));
        Store(folded, strip.data() + i);
      });
      Merge<T, Total>(static_cast<Total*>(totals) + first, strip.data(), width);
    }
  }
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

/// Defines `kName`, the ReductionOp of the reducer `Name`. For use under `#if HWY_ONCE`.
#define FOOTHILL_REDUCTION_OP(Name) \
  constexpr ReductionOp k##Name { #Name, FOOTHILL_DISPATCH(Name::LoopsFor) }

#endif
