#include "op_kernel/reduction/reducers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/reduction/reducers.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/reduction/reducer-inl.h"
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
};

struct Sum : Adding<Sum> {};

struct Mean : Adding<Mean> {
  template <class Total>
  static Total Finish(Total total, int64_t terms, double /*parameter*/) {
    if constexpr (std::is_integral_v<Total>) {
      return terms == 0 ? 0 : total / terms;
    } else {
      return total / static_cast<double>(terms);
    }
  }
};

/// A norm that adds terms of type T.
template <class R, class T = float>
struct AddingNorm : Adding<R> {
  static ReductionLoops LoopsFor(aclDataType /*result*/) { return Reducer<R>::template Loops<T, double>(); }
};

struct NormZero : AddingNorm<NormZero> {
  static Vec<float> Map(Vec<float> x, double /*p*/) { return Select(x == 0.0F, 0.0F, 1.0F); }
};

struct NormOne : AddingNorm<NormOne> {
  static Vec<float> Map(Vec<float> x, double /*p*/) { return Abs(x); }
};

struct NormTwo : AddingNorm<NormTwo> {
  static Vec<float> Map(Vec<float> x, double /*p*/) { return x * x; }
  static double Finish(double total, int64_t /*terms*/, double /*p*/) { return std::sqrt(total); }
};

/// In f64, since high powers soon leave the range of f32.
struct NormPower : AddingNorm<NormPower, double> {
  static Vec<double> Map(Vec<double> x, double p) {
    return PerLane([p](double lane) { return std::pow(lane, p); }, Abs(x));
  }
  static double Finish(double total, int64_t /*terms*/, double p) { return std::pow(total, 1 / p); }
};

template <bool kLargest>
struct ExtremeNorm : Reducer<ExtremeNorm<kLargest>> {
  template <class T>
  static constexpr T kIdentity = kLargest ? 0 : kInfinity;

  static ReductionLoops LoopsFor(aclDataType /*result*/) { return ExtremeNorm::template Loops<float, float>(); }
  static Vec<float> Map(Vec<float> x, double /*p*/) { return Abs(x); }
  static Vec<float> Combine(Vec<float> a, Vec<float> b) { return kLargest ? Max(a, b) : Min(a, b); }
  static float Combine(float a, float b) { return (kLargest ? a < b : b < a) || std::isnan(b) ? b : a; }
};
using NormLargest = ExtremeNorm<true>;
using NormSmallest = ExtremeNorm<false>;

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

FOOTHILL_REDUCTION_OP(Sum);
FOOTHILL_REDUCTION_OP(Mean);
FOOTHILL_REDUCTION_OP(NormZero);
FOOTHILL_REDUCTION_OP(NormOne);
FOOTHILL_REDUCTION_OP(NormTwo);
FOOTHILL_REDUCTION_OP(NormPower);
FOOTHILL_REDUCTION_OP(NormLargest);
FOOTHILL_REDUCTION_OP(NormSmallest);

}  // namespace foothill::kernel
#endif
