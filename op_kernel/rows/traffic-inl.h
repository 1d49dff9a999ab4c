// The side of Traffic that runs inside a kernel's loops.
#if defined(FOOTHILL_ROWS_TRAFFIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ROWS_TRAFFIC_INL_H
#undef FOOTHILL_ROWS_TRAFFIC_INL_H
#else
#define FOOTHILL_ROWS_TRAFFIC_INL_H
#endif

#include "op_kernel/rows/traffic.h"
#include "op_kernel/simd/memory-inl.h"
#include "op_kernel/tile/prefetch.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {

/// Moves traffic for the length of one loop, with its progress in registers.
class Carrier {
 public:
  HWY_INLINE explicit Carrier(Traffic& traffic) : traffic_(traffic), done_(traffic.done) {}
  HWY_INLINE ~Carrier() { traffic_.done = done_; }
  Carrier(const Carrier&) = delete;
  Carrier& operator=(const Carrier&) = delete;

  /// Moves the share that is due for passing over `bytes`.
  HWY_INLINE void Pass(int64_t bytes) {
    for (credit_ += bytes; done_ < traffic_.bytes && credit_ > 0; credit_ -= traffic_.price, done_ += kCacheLine) {
      for (const Traffic::Input& input : traffic_.inputs) Prefetch(input.block, input.ahead + done_);
      for (const Traffic::Delivery& delivery : traffic_.deliveries) {
        if (done_ >= delivery.bytes) continue;
        auto* to = reinterpret_cast<uint32_t*>(delivery.to + done_);
        const auto* from = reinterpret_cast<const uint32_t*>(delivery.from + done_);
        for (int64_t i = 0; i < kCacheLine / 4; i += kLanes<uint32_t>) Store(Load(from + i), to + i, true);
      }
    }
  }

 private:
  Traffic& traffic_;
  int64_t done_;
  int64_t credit_ = 0;
};

}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
