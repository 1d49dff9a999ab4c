// AscendC::SwiGLU.
#include "ascendc/dense_operand.h"
#include "foothill/ascendc/high_level.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ascendc/swi_glu.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/simd/activation-inl.h"
#include "op_kernel/simd/memory-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

void SwishGate(aclDataType dtype, void* out, const void* values, const void* gates, float beta, int64_t count) {
  VisitDtype(TypeList<Float16, float>(), dtype, [=]<class T>(T) {
    ForEachPack<float>(count, [=](int64_t i, int64_t n) {
      const Vec<float> gate = LoadFirst(static_cast<const T*>(gates) + i, n);
      const Vec<float> t = gate * beta;
      // TimesSigmoid stops shrinking at -kVanishing, which a huge gate would outweigh.
      const Vec<float> swish = TimesSigmoid(Select(t < -kVanishing, Vec<float>(0.0F), gate), t);
      StoreFirst(LoadFirst(static_cast<const T*>(values) + i, n) * swish, static_cast<T*>(out) + i, n);
    });
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {
namespace {

constexpr auto kSwishGate = FOOTHILL_DISPATCH(SwishGate);

}  // namespace
}  // namespace foothill::kernel

namespace foothill::ascendc {

uint32_t CommonSize(const Call& call, uint32_t src0, uint32_t src1) {
  if (src0 != src1) Reject(call, "without a count, src0 and src1 must have one size, got ", src0, " and ", src1);
  return src0;
}

void RunSwiGlu(const Call& call, aclDataType dtype, const LocalPointer& dst, const LocalPointer& src0,
               const LocalPointer& src1, float beta, int64_t count) {
  const int64_t bytes = count * op::SizeOf(dtype);
  const DenseOperand out(call, "dst", dst, bytes);
  const DenseOperand values(call, "src0", src0, bytes);
  const DenseOperand gates(call, "src1", src1, bytes);
  out.CheckSameOrApartFrom(values, gates);
  kernel::kSwishGate(dtype, out.data(), values.data(), gates.data(), beta, count);
}

}  // namespace foothill::ascendc
#endif
