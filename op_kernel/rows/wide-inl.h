// The lanes of a vector in f64, for totals and for the statistics that are made of them.
#if defined(FOOTHILL_ROWS_WIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ROWS_WIDE_INL_H
#undef FOOTHILL_ROWS_WIDE_INL_H
#else
#define FOOTHILL_ROWS_WIDE_INL_H
#endif

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Where the lanes fit one register, the high half repeats the low one.
template <class Real>
class Wide {
 public:
  HWY_INLINE Wide(double value = 0) : low_(value), high_(value) {}  // NOLINT(google-explicit-constructor)

  HWY_INLINE explicit Wide(Vec<Real> x) {
    if constexpr (std::is_same_v<Real, double>) {
      low_ = high_ = x;
    } else {
#if HWY_TARGET == HWY_SCALAR
      low_ = high_ = hn::PromoteTo(Tag<double>(), x.raw);
#else
      low_ = hn::PromoteTo(Tag<double>(), hn::LowerHalf(hn::Half<Tag<Real>>(), x.raw));
      high_ = hn::PromoteTo(Tag<double>(), hn::UpperHalf(hn::Half<Tag<Real>>(), x.raw));
#endif
    }
  }

  HWY_INLINE Vec<Real> Narrow() const {
    if constexpr (std::is_same_v<Real, double>) {
      return low_;
    } else {
#if HWY_TARGET == HWY_SCALAR  // where Highway saturates instead of overflowing
      return static_cast<Real>(hn::GetLane(low_.raw));
#else
      const hn::Half<Tag<Real>> half;
      return hn::Combine(Tag<Real>(), hn::DemoteTo(half, high_.raw), hn::DemoteTo(half, low_.raw));
#endif
    }
  }

  HWY_INLINE void StoreTo(double* to) const {
    Store(low_, to);
    if constexpr (kHasTwoHalves) Store(high_, to + kLanes<double>);
  }

  HWY_INLINE double First() const { return hn::GetLane(low_.raw); }
  HWY_INLINE double Sum() const { return SumOfLanes(kHasTwoHalves ? low_ + high_ : low_); }
  HWY_INLINE Wide Root() const { return {Sqrt(low_), Sqrt(high_)}; }
  HWY_INLINE Wide NotNegative() const { return {AtLeast(low_, 0.0), AtLeast(high_, 0.0)}; }

  /// 0 from lane `count` on.
  HWY_INLINE Wide FirstLanes(int64_t count) const {
    const auto limit = static_cast<double>(count);
    const double split = kHasTwoHalves ? kLanes<double> : 0;
    return {Select(Doubles::Iota() < limit, low_, 0.0), Select(Doubles::Iota() + split < limit, high_, 0.0)};
  }

  HWY_INLINE Wide operator-() const { return {-low_, -high_}; }
  friend HWY_ATTR HWY_INLINE Wide operator+(Wide a, Wide b) { return {a.low_ + b.low_, a.high_ + b.high_}; }
  friend HWY_ATTR HWY_INLINE Wide operator-(Wide a, Wide b) { return {a.low_ - b.low_, a.high_ - b.high_}; }
  friend HWY_ATTR HWY_INLINE Wide operator*(Wide a, Wide b) { return {a.low_ * b.low_, a.high_ * b.high_}; }
  friend HWY_ATTR HWY_INLINE Wide operator/(Wide a, Wide b) { return {a.low_ / b.low_, a.high_ / b.high_}; }
  friend HWY_ATTR HWY_INLINE Wide MulAdd(Wide a, Wide b, Wide c) { return a * b + c; }
  friend HWY_ATTR HWY_INLINE Wide Exp(Wide x) { return {simd::Exp(x.low_), simd::Exp(x.high_)}; }

 private:
  static constexpr bool kHasTwoHalves = kLanes<Real> > kLanes<double>;

  HWY_INLINE Wide(Vec<double> low, Vec<double> high) : low_(low), high_(high) {}

  Vec<double> low_;
  Vec<double> high_;
};

/// For formulas that are written for both widths.
HWY_INLINE Floats AsFloats(Floats x) { return x; }
HWY_INLINE Floats AsFloats(Wide<float> x) { return x.Narrow(); }

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
