// Loads and stores. The 16-bit floats are widened to f32 on the way in and rounded once on the way out.
#if defined(FOOTHILL_SIMD_MEMORY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_MEMORY_INL_H
#undef FOOTHILL_SIMD_MEMORY_INL_H
#else
#define FOOTHILL_SIMD_MEMORY_INL_H
#endif

#include <array>
#include <cstring>

#include "op_kernel/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// What holds elements of type T while a kernel works on them. Complex numbers go one at a time.
template <class T>
struct PackOf {
  using Type = Vec<std::conditional_t<Half<T>, float, T>>;
};
template <Complex T>
struct PackOf<T> {
  using Type = T;
};
template <class T>
using Pack = typename PackOf<T>::Type;

template <class T>
inline constexpr int64_t kLanes = Pack<T>::kLanes;
template <Complex T>
inline constexpr int64_t kLanes<T> = 1;

// The patterns of 16-bit floats travel in the low half of 32-bit lanes.
using Bits16 = Vec<uint32_t>;
using NarrowTag = hn::Rebind<uint16_t, Tag<float>>;

HWY_INLINE Bits16 LoadBits16(const void* from) {
  return hn::PromoteTo(Tag<uint32_t>(), hn::LoadU(NarrowTag(), static_cast<const uint16_t*>(from)));
}

template <class D>
HWY_INLINE void StoreRaw(hn::Vec<D> lanes, D tag, void* to, bool stream) {
  auto* first = static_cast<hn::TFromD<D>*>(to);
  stream ? hn::Stream(lanes, tag, first) : hn::StoreU(lanes, tag, first);
}

HWY_INLINE void StoreBits16(Bits16 bits, void* to, bool stream = false) {
  StoreRaw(hn::DemoteTo(NarrowTag(), bits.Bits<int32_t>().raw), NarrowTag(), to, stream);
}

/// Rounds to nearest even and keeps NaN, neither of which Highway 1.0 does.
HWY_INLINE Bits16 ToBFloat16Bits(Vec<float> x) {
  const Vec<uint32_t> bits = x.Bits<uint32_t>();
  return Select(IsNaN(x).As<uint32_t>(), bits | 0x400000U, bits + 0x7FFFU + (bits >> 16 & 1U)) >> 16;
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

using Float16Tag = hn::Rebind<hwy::float16_t, Tag<float>>;

HWY_INLINE Vec<float> WidenFloat16(hn::Vec<NarrowTag> bits) {
  return hn::PromoteTo(Tag<float>(), hn::BitCast(Float16Tag(), bits));
}

HWY_INLINE hn::Vec<NarrowTag> NarrowToFloat16(Vec<float> x) {
  return hn::BitCast(NarrowTag(), hn::DemoteTo(Float16Tag(), x.raw));
}

#else  // Highway's own emulation gets rounding and the special values wrong.

HWY_INLINE Vec<float> WidenFloat16(hn::Vec<NarrowTag> bits) {
  std::array<uint16_t, kLanes<float>> narrow;
  std::array<float, kLanes<float>> wide;
  hn::StoreU(bits, NarrowTag(), narrow.data());
  for (size_t i = 0; i < wide.size(); ++i) wide[i] = static_cast<float>(Float16::FromBits(narrow[i]));
  return hn::LoadU(Tag<float>(), wide.data());
}

HWY_INLINE hn::Vec<NarrowTag> NarrowToFloat16(Vec<float> x) {
  const auto wide = x.ToArray();
  std::array<uint16_t, kLanes<float>> narrow;
  for (size_t i = 0; i < wide.size(); ++i) narrow[i] = Float16(wide[i]).bits;
  return hn::LoadU(NarrowTag(), narrow.data());
}

#endif

HWY_INLINE Bits16 ToFloat16Bits(Vec<float> x) { return hn::PromoteTo(Tag<uint32_t>(), NarrowToFloat16(x)); }

HWY_INLINE Vec<float> FromFloat16Bits(Bits16 bits) {
  return WidenFloat16(hn::DemoteTo(NarrowTag(), bits.Bits<int32_t>().raw));
}

/// kLanes<T> elements, at any alignment.
template <class T>
HWY_INLINE Pack<T> Load(const T* from) {
  if constexpr (Complex<T>) {
    return ReadElement<T>(from);
  } else if constexpr (std::is_same_v<T, Float16>) {
    return WidenFloat16(hn::LoadU(NarrowTag(), reinterpret_cast<const uint16_t*>(from)));
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return (LoadBits16(from) << 16).template Bits<float>();
  } else {
    return hn::LoadU(Tag<T>(), from);
  }
}

/// `stream` writes past the cache; see CanStream.
template <class T>
HWY_INLINE void Store(Pack<T> value, T* to, bool stream = false) {
  if constexpr (Complex<T>) {
    WriteElement(to, 0, value);
  } else if constexpr (std::is_same_v<T, Float16>) {
    StoreRaw(NarrowToFloat16(value), NarrowTag(), to, stream);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    StoreBits16(ToBFloat16Bits(value), to, stream);
  } else {
    StoreRaw(value.raw, Tag<T>(), to, stream);
  }
}

/// `count` elements, at most kLanes<T>, with `fill` in the other lanes. Nothing beyond them is touched.
template <class T>
HWY_INLINE Pack<T> LoadFirst(const T* from, int64_t count, T fill = T{}) {
  if (kLanes<T> == 1 || count == kLanes<T>) return Load(from);
  std::array<T, kLanes<T>> lanes;
  lanes.fill(fill);
  std::memcpy(lanes.data(), from, count * sizeof(T));
  return Load(lanes.data());
}

template <class T>
HWY_INLINE void StoreFirst(Pack<T> value, T* to, int64_t count, bool stream = false) {
  if (kLanes<T> == 1 || count == kLanes<T>) return Store(value, to, stream);
  std::array<T, kLanes<T>> lanes;
  Store(value, lanes.data());
  std::memcpy(to, lanes.data(), count * sizeof(T));
}

/// Calls `body(i, n)` for each pack of `count` elements of T: n is kLanes<T>, or less for the last. The body is
/// inlined twice, so LoadFirst and StoreFirst cost nothing on whole packs.
template <class T, class Body>
[[gnu::flatten]] HWY_INLINE void ForEachPack(int64_t count, const Body& body) {
  int64_t i = 0;
  for (; i + kLanes<T> <= count; i += kLanes<T>) body(i, kLanes<T>);
  if (i < count) body(i, count - i);
}

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
