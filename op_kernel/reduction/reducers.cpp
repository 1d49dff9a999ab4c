#include "op_kernel/reduction/reducers.h"

#include <complex>

#include "op_kernel/reduction/extended_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/reduction/reducers.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/reduction/reducer-inl.h"
#include "op_kernel/rows/wide-inl.h"
#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

template <class R>
struct Adding : Reducer<R> {
  template <class T>
  static constexpr T kIdentity{0};

  template <class V>
  static V Combine(V a, V b) {
    return a + b;
  }

  /// An overflow leaves no sum finite, and terms that vanished matter only to a tiny one.
  template <class Total>
  static bool IsDoubtful(Total total) {
    const double size = std::abs(std::real(total)) + std::abs(std::imag(total));
    return !std::isfinite(size) || size < 0x1p-80;
  }

  template <class Total, class Lane>
  static HWY_INLINE Total FoldLanes(Pack<Lane> pack) {
    if constexpr (std::is_floating_point_v<Lane>) {
      return Wide<Lane>(pack).Sum();
    } else if constexpr (std::is_integral_v<Lane>) {
      return SumOfLanes(pack);
    } else {
      return pack;
    }
  }
};

struct Sum : Adding<Sum> {
  static constexpr auto kExtended = ExtendedSumLoops;

  static ReductionLoops LoopsFor(aclDataType result, aclDataType terms) {
    if (op::kFloats.Contains(result))
      return VisitDtype(FloatElements(), terms, []<class T>(T) { return Loops<T, double>(); });
    if (result == ACL_DOUBLE) return Loops<double, double>();
    if (op::kComplex.Contains(result)) return Loops<std::complex<double>, std::complex<double>>();
    return result == ACL_INT32 ? Loops<int32_t, int32_t>() : Loops<int64_t, int64_t>();
  }
};

struct Nansum : Adding<Nansum> {
  static constexpr auto kExtended = ExtendedNansumLoops;

  static ReductionLoops LoopsFor(aclDataType /*result*/, aclDataType /*terms*/) { return Loops<float, double>(); }
  static Vec<float> Map(Vec<float> x, double /*parameter*/) { return Select(IsNaN(x), 0.0F, x); }
};

/// Shares the folds of Sum.
struct Mean : Reducer<Mean> {
  static ReductionLoops LoopsFor(aclDataType result, aclDataType terms) {
    if (result == ACL_INT64 && op::SizeOf(terms) == 8) return ExtendedMeanLoops(result);  // their sum may wrap
    ReductionLoops loops = Sum::LoopsFor(result == ACL_INT32 ? ACL_INT64 : result, terms);
    if (loops.extended_for != nullptr) loops.extended_for = ExtendedMeanLoops;
    loops.finish = VisitDtype(TypeList<double, std::complex<double>, int64_t>(), loops.totals,
                              []<class Total>(Total) { return &FinishAll<Total>; });
    return loops;
  }

  template <class Total>
  static Total Finish(Total total, int64_t terms, double /*parameter*/) {
    if constexpr (std::is_integral_v<Total>) {
      return terms == 0 ? 0 : total / terms;
    } else {
      return total / static_cast<double>(terms);
    }
  }
};

/// Floats multiply in f64, since partial products soon leave the range of f32. Integers have no sign, so that they
/// wrap.
struct Prod : Reducer<Prod> {
  template <class T>
  static constexpr T kIdentity{1};
  static constexpr auto kExtended = ExtendedProdLoops;

  static ReductionLoops LoopsFor(aclDataType result, aclDataType /*terms*/) {
    if (op::kAllFloats.Contains(result)) return Loops<double, double>();
    if (op::kComplex.Contains(result)) return Loops<std::complex<double>, std::complex<double>>();
    return Loops<uint64_t, uint64_t>();
  }

  template <class V>
  static V Combine(V a, V b) {
    return a * b;
  }
};

/// Keeps the larger or the smaller of two, or else a NaN.
template <class R, bool kLargest>
struct Choosing : Reducer<R> {
  template <class T>
  static Vec<T> Combine(Vec<T> a, Vec<T> b) {
    return kLargest ? Max(a, b) : Min(a, b);
  }

  template <class T>
  static T Combine(T a, T b) {
    return (kLargest ? a < b : b < a) || std::isnan(b) ? b : a;
  }
};

template <bool kLargest>
struct Extreme : Choosing<Extreme<kLargest>, kLargest> {
  template <class T, class Limits = std::numeric_limits<T>>
  static constexpr T kIdentity = Limits::has_infinity ? (kLargest ? -Limits::infinity() : Limits::infinity())
                                                      : (kLargest ? Limits::min() : Limits::max());

  static ReductionLoops LoopsFor(aclDataType result, aclDataType /*terms*/) {
    if (op::kFloats.Contains(result)) return Extreme::template Loops<float, float>();
    if (result == ACL_DOUBLE) return Extreme::template Loops<double, double>();
    if (result == ACL_BOOL || result == ACL_UINT8) return Extreme::template Loops<uint8_t, uint8_t>();
    if (result == ACL_INT32) return Extreme::template Loops<int32_t, int32_t>();
    return Extreme::template Loops<int64_t, int64_t>();
  }
};
using Amax = Extreme<true>;
using Amin = Extreme<false>;

/// A norm that adds terms of type T.
template <class R, class T = float>
struct AddingNorm : Adding<R> {
  static ReductionLoops LoopsFor(aclDataType /*result*/, aclDataType /*terms*/) {
    return Reducer<R>::template Loops<T, double>();
  }
};

struct NormZero : AddingNorm<NormZero> {
  static Vec<float> Map(Vec<float> x, double /*p*/) { return Select(x == 0.0F, 0.0F, 1.0F); }
};

struct NormOne : AddingNorm<NormOne> {
  static Vec<float> Map(Vec<float> x, double /*p*/) { return Abs(x); }
};

struct NormTwo : AddingNorm<NormTwo> {
  static constexpr auto kExtended = ExtendedNormTwoLoops;

  static Vec<float> Map(Vec<float> x, double /*p*/) { return x * x; }
  static double Finish(double total, int64_t /*terms*/, double /*p*/) { return std::sqrt(total); }
};

/// In f64, since high powers soon leave the range of f32.
struct NormPower : AddingNorm<NormPower, double> {
  static constexpr auto kExtended = ExtendedNormPowerLoops;

  static Vec<double> Map(Vec<double> x, double p) {
    return PerLane([p](double lane) { return std::pow(lane, p); }, Abs(x));
  }
  static double Finish(double total, int64_t /*terms*/, double p) { return std::pow(total, 1 / p); }
};

template <bool kLargest>
struct ExtremeNorm : Choosing<ExtremeNorm<kLargest>, kLargest> {
  template <class T>
  static constexpr T kIdentity = kLargest ? 0 : kInfinity;

  static ReductionLoops LoopsFor(aclDataType /*result*/, aclDataType /*terms*/) {
    return ExtremeNorm::template Loops<float, float>();
  }
  static Vec<float> Map(Vec<float> x, double /*p*/) { return Abs(x); }
};
using NormLargest = ExtremeNorm<true>;
using NormSmallest = ExtremeNorm<false>;

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_REDUCTION_OP(Sum);
FOOTHILL_REDUCTION_OP(Nansum);
FOOTHILL_REDUCTION_OP(Mean);
FOOTHILL_REDUCTION_OP(Prod);
FOOTHILL_REDUCTION_OP(Amax);
FOOTHILL_REDUCTION_OP(Amin);
FOOTHILL_REDUCTION_OP(NormZero);
FOOTHILL_REDUCTION_OP(NormOne);
FOOTHILL_REDUCTION_OP(NormTwo);
FOOTHILL_REDUCTION_OP(NormPower);
FOOTHILL_REDUCTION_OP(NormLargest);
FOOTHILL_REDUCTION_OP(NormSmallest);

}  // namespace foothill::kernel
#endif
