// The arithmetic of the elementwise instructions. f16 is computed in f32 and rounded once.
#include <limits>
#include <type_traits>
#include <utility>

#include "ascendc/vector/walk.h"
#include "foothill/ascendc/vector_operation.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ascendc/vector/elementwise.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

using ascendc::Operation;
using ascendc::Scalar;
using ascendc::Stretch;
using enum ascendc::Operation;

// In two steps, because the count may equal the width.
template <class T>
HWY_INLINE Vec<T> ShiftedLeft(Vec<T> x, int bits) {
  const Vec<T> shifted = x << bits / 2 << (bits - bits / 2);
  return (shifted & std::numeric_limits<T>::max()) | (x & std::numeric_limits<T>::min());
}
template <class T>
HWY_INLINE Vec<T> ShiftedRight(Vec<T> x, int bits) {
  return x >> bits / 2 >> (bits - bits / 2);
}

/// `b` is the second source or the scalar, `d` the destination, and `bits` the scalar of a shift.
template <Operation Op, class T>
HWY_INLINE Vec<T> Apply(Vec<T> a, [[maybe_unused]] Vec<T> b, [[maybe_unused]] Vec<T> d, [[maybe_unused]] int bits) {
  if constexpr (Op == kAdd) return a + b;
  if constexpr (Op == kSub) return a - b;
  if constexpr (Op == kMul) return a * b;
  if constexpr (Op == kDiv) return a / b;
  if constexpr (Op == kMax) return Max(a, b);
  if constexpr (Op == kMin) return Min(a, b);
  if constexpr (Op == kAnd) return a & b;
  if constexpr (Op == kOr) return a | b;
  if constexpr (Op == kMulAddDst) return a * b + d;
  if constexpr (Op == kLeakyRelu) return Select(a < T{0}, a * b, a);
  if constexpr (Op == kShiftLeft) return ShiftedLeft(a, bits);
  if constexpr (Op == kShiftRight) return ShiftedRight(a, bits);
  if constexpr (Op == kShiftRightRounded) {
    return std::is_signed_v<T> && bits > 0 ? ShiftedRight(a, bits) + (a >> (bits - 1) & T{1}) : ShiftedRight(a, bits);
  }
  if constexpr (Op == kAbs) return Abs(a);
  if constexpr (Op == kExp) return Exp(a);
  if constexpr (Op == kLn) return Log(a);
  if constexpr (Op == kSqrt) return Sqrt(a);
  if constexpr (Op == kRsqrt) return T{1} / Sqrt(a);
  if constexpr (Op == kReciprocal) return T{1} / a;
  if constexpr (Op == kRelu) return AtLeast(a, T{0});
  if constexpr (Op == kNot) return ~a;
  if constexpr (Op == kCopy) return a;
}

template <Operation Op, int Sources, class Out, class In>
void Loop(const Stretch& stretch, const Scalar& scalar) {
  using Lane = typename Pack<In>::Lane;
  const auto value = static_cast<Lane>(ReadElement<In>(scalar.bytes));
  const int bits = std::is_integral_v<Lane> ? static_cast<int>(value) : 0;
  auto* out = reinterpret_cast<Out*>(stretch.dst);
  const auto* a = reinterpret_cast<const In*>(stretch.sources[0]);
  const auto* b = reinterpret_cast<const In*>(stretch.sources[1]);
  ForEachPack<In>(stretch.count, [=](int64_t i, int64_t n) {
    const Vec<Lane> constant = value;
    StoreFirst(Apply<Op>(Sources > 0 ? LoadFirst(a + i, n) : constant, Sources > 1 ? LoadFirst(b + i, n) : constant,
                         Op == kMulAddDst ? LoadFirst(out + i, n) : constant, bits),
               out + i, n);
  });
}

/// One call of Elementwise.
class Instruction {
 public:
  Instruction(const ascendc::Call& call, const ascendc::Lanes& lanes, const ascendc::Operand& dst,
              std::initializer_list<ascendc::Operand> sources, const Scalar& scalar)
      : call_(call), lanes_(lanes), dst_(dst), sources_(sources), scalar_(scalar) {}

  /// The types are those that the device offers.
  void Run(Operation operation) const {
    using FloatTypes = TypeList<Float16, float>;
    using Numbers = TypeList<Float16, float, int16_t, int32_t>;
    using Shorts = TypeList<int16_t, uint16_t>;
    switch (operation) {
      case kAdd: return WithTensorOrScalar<kAdd>(Numbers());
      case kSub: return With<kSub, 2>(Numbers());
      case kMul: return WithTensorOrScalar<kMul>(Numbers());
      case kDiv: return With<kDiv, 2>(FloatTypes());
      case kMax: return WithTensorOrScalar<kMax>(Numbers());
      case kMin: return WithTensorOrScalar<kMin>(Numbers());
      case kAnd: return With<kAnd, 2>(Shorts());
      case kOr: return With<kOr, 2>(Shorts());
      case kMulAddDst: return sources_.size() == 2 ? Accumulate<2>() : Accumulate<1>();
      case kLeakyRelu: return With<kLeakyRelu, 1>(FloatTypes());
      case kShiftLeft: return Shift<kShiftLeft>();
      case kShiftRight: return Shift<kShiftRight>();
      case kShiftRightRounded: return Shift<kShiftRightRounded>();
      case kAbs: return With<kAbs, 1>(FloatTypes());
      case kExp: return With<kExp, 1>(FloatTypes());
      case kLn: return With<kLn, 1>(FloatTypes());
      case kSqrt: return With<kSqrt, 1>(FloatTypes());
      case kRsqrt: return With<kRsqrt, 1>(FloatTypes());
      case kReciprocal: return With<kReciprocal, 1>(FloatTypes());
      case kRelu: return With<kRelu, 1>(TypeList<Float16, float, int32_t>());
      case kNot: return With<kNot, 1>(Shorts());
      case kCopy: return sources_.size() == 1 ? CopyBits<1>() : CopyBits<0>();
    }
  }

 private:
  using LoopFunction = void (*)(const Stretch&, const Scalar&);

  void Walk(LoopFunction loop) const {
    ForEachStretch({call_, lanes_, dst_.dtype}, dst_, sources_,
                   [&](const Stretch& stretch) { loop(stretch, scalar_); });
  }

  template <Operation Op, int Sources, class... Types>
  void With(TypeList<Types...> types) const {
    CheckType(call_, dst_, {op::kDtypeOf<Types>...});
    Walk(VisitDtype(types, dst_.dtype, []<class T>(T) -> LoopFunction { return Loop<Op, Sources, T, T>; }));
  }

  template <Operation Op, class Types>
  void WithTensorOrScalar(Types types) const {
    sources_.size() == 2 ? With<Op, 2>(types) : With<Op, 1>(types);
  }

  template <int Sources>
  void Accumulate() const {
    const ascendc::Operand& src = *sources_.begin();
    if (dst_.dtype == ACL_FLOAT && src.dtype == ACL_FLOAT16) return Walk(Loop<kMulAddDst, Sources, float, Float16>);
    CheckType(call_, src, {dst_.dtype});
    With<kMulAddDst, Sources>(TypeList<Float16, float>());
  }

  template <Operation Op>
  void Shift() const {
    using Integers = TypeList<int16_t, uint16_t, int32_t, uint32_t>;
    CheckType(call_, dst_, {ACL_INT16, ACL_UINT16, ACL_INT32, ACL_UINT32});
    const int64_t bits =
        VisitDtype(Integers(), dst_.dtype, [&]<class T>(T) -> int64_t { return ReadElement<T>(scalar_.bytes); });
    CheckRange(call_, "the shift", bits, 0, op::BitsOf(dst_.dtype));
    With<Op, 1>(Integers());
  }

  template <int Sources>
  void CopyBits() const {
    CheckType(call_, dst_, ascendc::kVectorWords);
    Walk(op::BitsOf(dst_.dtype) == 16 ? Loop<kCopy, Sources, uint16_t, uint16_t>
                                      : Loop<kCopy, Sources, uint32_t, uint32_t>);
  }

  const ascendc::Call& call_;
  const ascendc::Lanes& lanes_;
  const ascendc::Operand& dst_;
  std::initializer_list<ascendc::Operand> sources_;
  const Scalar& scalar_;
};

void RunInstruction(const ascendc::Call& call, Operation operation, const ascendc::Lanes& lanes,
                    const ascendc::Operand& dst, std::initializer_list<ascendc::Operand> sources,
                    const Scalar& scalar) {
  Instruction(call, lanes, dst, sources, scalar).Run(operation);
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {
namespace {

constexpr Dispatch kRunInstruction = FOOTHILL_DISPATCH(RunInstruction);

}  // namespace
}  // namespace foothill::kernel

namespace foothill::ascendc {

void Elementwise(const Call& call, Operation operation, const Lanes& lanes, const Operand& dst,
                 std::initializer_list<Operand> sources, const Scalar& scalar) {
  kernel::kRunInstruction(call, operation, lanes, dst, sources, scalar);
}

}  // namespace foothill::ascendc
#endif
