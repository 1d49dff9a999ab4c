#include "op_api/attention/sparse_mode.h"

#include <absl/strings/str_cat.h>

#include "opdev/op_check.h"

namespace op {

l0op::AttentionBand CompressedBand(const aclTensor& mask, int64_t mode, l0op::AttentionBand reach) {
  constexpr int64_t kSide = 2048;
  if (mask.count() != kSide * kSide || mask.shape().Slice(mask.rank() - 2, mask.rank()) != Shape{kSide, kSide}) {
    Refuse(mask.name(), absl::StrCat("have shape [2048, 2048] in sparseMode ", mode), ToString(mask.shape()));
  }
  l0op::AttentionBand band = mode == kBand ? reach : l0op::AttentionBand{.after = 0};
  band.from_end = mode != kLeftUpCausal;
  return band;
}

}  // namespace op
