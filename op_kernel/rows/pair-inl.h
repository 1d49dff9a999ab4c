// Two packs at a time.
#if defined(FOOTHILL_ROWS_PAIR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ROWS_PAIR_INL_H
#undef FOOTHILL_ROWS_PAIR_INL_H
#else
#define FOOTHILL_ROWS_PAIR_INL_H
#endif

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Stays in registers, where GCC copies an array of vectors through memory.
template <class V>
struct Pair {
  V first;
  V second;
};
template <class V>
Pair(V, V) -> Pair<V>;

// A member that goes unused costs nothing.
template <class V>
HWY_INLINE Pair<V> AsPair(V only) {
  return {only, only};
}
template <class V>
HWY_INLINE Pair<V> AsPair(Pair<V> both) {
  return both;
}

/// Unless kInOrder, two packs of bf16 are the even and the odd elements, which need no shuffle.
template <bool kInOrder, class T>
inline constexpr bool kAlternates = !kInOrder && std::is_same_v<T, BFloat16> && kLanes<T> != 1;

/// Pack kIndex from `from`. With its neighbour it makes a pair.
template <bool kInOrder, int kIndex, class T>
HWY_INLINE Pack<T> LoadOfPair(const T* from) {
  if constexpr (kAlternates<kInOrder, T>) {
    const Vec<uint32_t> bits = Load(reinterpret_cast<const uint32_t*>(from + kIndex / 2 * 2 * kLanes<T>));
    return (kIndex % 2 == 0 ? bits << 16 : bits & 0xFFFF0000U).template Bits<float>();
  } else {
    return Load(from + kIndex * kLanes<T>);
  }
}

/// Any NaN must be quiet, as the results of arithmetic are.
template <bool kInOrder, class T>
HWY_INLINE void StorePair(Pack<T> first, Pack<T> second, T* to, bool stream) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (kAlternates<kInOrder, T>) {  // rounded together, in 16-bit lanes
    using Halves = Vec<uint16_t>;
    const Vec<uint32_t> even = first.template Bits<uint32_t>();
    const Vec<uint32_t> odd = second.template Bits<uint32_t>();
    const Halves one = uint16_t{1};
    const Halves high = hn::OddEven(odd.Bits<uint16_t>().raw, (even >> 16).Bits<uint16_t>().raw);
    const Halves low = hn::OddEven((odd << 16).Bits<uint16_t>().raw, even.Bits<uint16_t>().raw);
    const Halves carry = Halves(hn::SaturatedSub((low | (high & one)).raw, one.raw)) >> 15;
    // Saturating both ways keeps a NaN whose bits are all set from wrapping.
    const Halves rounded = hn::SaturatedAdd(high.raw, carry.raw);
    return Store(FastMax(rounded.Bits<int16_t>(), high.Bits<int16_t>()), reinterpret_cast<int16_t*>(to), stream);
  }
#endif
  Store(first, to, stream);
  Store(second, to + kLanes<T>, stream);
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
