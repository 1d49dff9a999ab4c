#include "op_kernel/tile/convert.h"

#include "runtime/element.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/tile/convert.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

/// Among f16, bf16 and f32, by way of f32, which holds all three exactly.
template <class To, class From>
void ConvertFloats(void* to, const void* from, int64_t count) {
  ForEachPack<float>(count, [=](int64_t i, int64_t n) {
    StoreFirst(LoadFirst(static_cast<const From*>(from) + i, n), static_cast<To*>(to) + i, n);
  });
}

Converter FloatConverterFor(aclDataType from, aclDataType to) {
  return VisitDtype(FloatElements(), from, [&]<class From>(From) {
    return VisitDtype(FloatElements(), to, []<class To>(To) -> Converter {
      if constexpr (std::is_same_v<To, From>) {
        return nullptr;
      } else {
        return ConvertFloats<To, From>;
      }
    });
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {
namespace {

/// The other pairs are compiled once, for the baseline, which the compiler vectorises where it can.
template <class To, class From>
void ConvertElements(void* to, const void* from, int64_t count) {
  for (int64_t i = 0; i < count; ++i) WriteElement(to, i, ConvertElement<To>(ReadElement<From>(from, i)));
}

}  // namespace

Converter ConverterFor(aclDataType from, aclDataType to) {
  if (from == to) return nullptr;
  if (op::kFloats.Contains(from) && op::kFloats.Contains(to)) return FOOTHILL_DISPATCH(FloatConverterFor)(from, to);
  return VisitDtype(AllElements(), from, [&]<class From>(From) {
    return VisitDtype(AllElements(), to, []<class To>(To) -> Converter { return ConvertElements<To, From>; });
  });
}

}  // namespace foothill::kernel
#endif
