// Turns a function of packs into the loops of an ElementwiseOp.
#if defined(FOOTHILL_ELEMENTWISE_FUNCTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ELEMENTWISE_FUNCTOR_INL_H
#undef FOOTHILL_ELEMENTWISE_FUNCTOR_INL_H
#else
#define FOOTHILL_ELEMENTWISE_FUNCTOR_INL_H
#endif

#include <array>
#include <complex>
#include <utility>

#include "op_kernel/elementwise/driver.h"
#include "op_kernel/simd/memory-inl.h"
#include "op_kernel/tile/convert.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

// The compute types for which a functor is compiled.
using FloatOnly = TypeList<float>;
using RealFloatTypes = TypeList<float, double>;
using RealTypes = TypeList<float, double, int32_t, int64_t>;
using OrderedTypes = TypeList<float, double, int32_t, int64_t, uint64_t>;
using InexactTypes = TypeList<float, double, std::complex<float>, std::complex<double>>;
using NumberTypes = TypeList<float, double, int32_t, int64_t, std::complex<float>, std::complex<double>>;
using AllComputeTypes = TypeList<float, double, int32_t, int64_t, uint64_t, std::complex<float>, std::complex<double>>;

/// The base of a functor `F` whose `static V Apply(V...)` takes `Arity` packs of any compute type in `Types`.
template <class F, size_t Arity, class Types>
struct Functor {
  /// Set in a functor that models often run on f16 and bf16. It then gets a loop for each, at the price of their code,
  /// where the others have them converted in passes of their own.
  static constexpr bool kLoopsOnHalves = false;

  static ElementwiseLoop LoopFor(aclDataType result) {
    ElementwiseLoop loop = VisitDtype(Types(), ComputeDtype(result), []<class T>(T) {
      return ElementwiseLoop{Run<T>, kLanes<T>, op::kDtypeOf<T>, op::kDtypeOf<T>};
    });
    if constexpr (F::kLoopsOnHalves) {
      if (result == ACL_FLOAT16) loop.run_unconverted = Run<Float16>;
      if (result == ACL_BF16) loop.run_unconverted = Run<BFloat16>;
    }
    return loop;
  }

 private:
  template <class T>
  static void Run(void* out, const void* const* inputs, int64_t count, bool stream) {
    Loop(static_cast<T*>(out), inputs, count, stream, std::make_index_sequence<Arity>());
  }

  template <class T, size_t... I>
  static HWY_INLINE void Loop(T* out, const void* const* inputs, int64_t count, bool stream,
                              std::index_sequence<I...> /*unused*/) {
    const std::array in{static_cast<const T*>(inputs[I])...};
    for (int64_t i = 0; i < count; i += kLanes<T>) Store(F::Apply(Load(in[I] + i)...), out + i, stream);
  }
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

/// Defines `kName`, the ElementwiseOp of the functor `Name`. For use under `#if HWY_ONCE`.
#define FOOTHILL_ELEMENTWISE_OP(Name) \
  constexpr ElementwiseOp k##Name { #Name, FOOTHILL_DISPATCH(Name::LoopFor) }

#endif
