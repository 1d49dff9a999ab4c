#include "ascendc/vector/active_lanes.h"

#include <algorithm>
#include <bit>

namespace foothill::ascendc {
namespace {

constexpr int kWordBits = 64;

VectorRegisters& Registers() { return RunningCore::Current().vector; }

uint64_t Low(LaneBits lanes) { return static_cast<uint64_t>(lanes); }
uint64_t High(LaneBits lanes) { return static_cast<uint64_t>(lanes >> kWordBits); }
LaneBits Join(uint64_t high, uint64_t low) { return LaneBits{high} << kWordBits | low; }

/// kMostLanes if none is set.
int FirstOf(LaneBits lanes) {
  return Low(lanes) != 0 ? std::countr_zero(Low(lanes)) : kWordBits + std::countr_zero(High(lanes));
}

/// The lanes of a repeat. Types narrower than 16 bits have no more than those.
int WidthOf(aclDataType dtype) {
  return kRepeatBlocks * kBlockBits >> std::countr_zero<unsigned>(std::max(op::BitsOf(dtype), 16));
}

LaneBits RegisterValue(const Call& call, const LaneMask& mask, int width, bool counts) {
  if (mask.words != nullptr) return Join(width > kWordBits && !counts ? mask.words[1] : 0, mask.words[0]);
  CheckRange(call, "mask", mask.leading, 0, counts ? INT32_MAX : width);
  return counts ? mask.leading : LeadingLanes(mask.leading);
}

}  // namespace

void SetMaskMode(AscendC::MaskMode mode) { Registers().mask_counts = mode == AscendC::MaskMode::COUNTER; }

void SetMaskBits(uint64_t high, uint64_t low) { Registers().mask = Join(high, low); }

void SetMaskLength(const Call& call, AscendC::MaskMode mode, aclDataType dtype, int64_t length) {
  Registers().mask = RegisterValue(call, length, WidthOf(dtype), mode == AscendC::MaskMode::COUNTER);
}

void RejectType(const Call& call, const Operand& operand, op::DtypeSet allowed) {
  Reject(call, operand.name, " must be of type ", op::ToString(allowed), ", got ", op::ToString(operand.dtype));
}

int EndOf(LaneBits lanes) {
  return High(lanes) != 0 ? kMostLanes - std::countl_zero(High(lanes)) : kWordBits - std::countl_zero(Low(lanes));
}

LaneRuns RunsOf(LaneBits lanes, int boundary) {
  LaneRuns runs;
  while (lanes != 0) {
    const int first = FirstOf(lanes);
    const int count = std::min(FirstOf(~(lanes >> first)), boundary - first % boundary);
    runs.push_back({first, count});
    lanes &= ~LeadingLanes(first + count);
  }
  return runs;
}

ActiveLanes::ActiveLanes(const Call& call, const Lanes& lanes, aclDataType widest, int64_t most_repeats)
    : call_(call), width_(WidthOf(widest)), strided_(!lanes.counted) {
  VectorRegisters& registers = Registers();
  if (lanes.counted && lanes.sets_mask) {
    registers.mask = VectorRegisters::kAllLanes;
    registers.mask_counts = false;
  } else if (lanes.sets_mask) {
    registers.mask = RegisterValue(call, lanes.mask, width_, registers.mask_counts);
  }

  if (registers.mask_counts) {
    SelectFirst("the mask, after SetMaskCount,", static_cast<int64_t>(Low(registers.mask)));
  } else if (lanes.counted) {
    SelectFirst("count", lanes.mask.leading);
  } else {
    CheckRange(call, "repeatTime", lanes.repeats, 0, most_repeats);
    SelectEach(registers.mask & LeadingLanes(width_), lanes.repeats);
  }
}

void ActiveLanes::SelectFirst(const char* argument, int64_t count) {
  CheckRange(call_, argument, count, 0, INT32_MAX);
  counted_ = true;
  repeats_ = (count + width_ - 1) >> std::countr_zero<unsigned>(width_);
  last_end_ = static_cast<int>(count - (repeats_ - 1) * width_);
  mask_ = LeadingLanes(width_);
  last_mask_ = LeadingLanes(last_end_);
}

void ActiveLanes::SelectEach(LaneBits mask, int64_t repeats) {
  repeats_ = mask == 0 ? 0 : repeats;
  last_end_ = EndOf(mask);
  mask_ = last_mask_ = mask;
  gapless_ = mask == LeadingLanes(repeats == 1 ? last_end_ : width_);
}

LaneLayout ActiveLanes::Locate(const Operand& operand) const {
  const int64_t bits = op::BitsOf(operand.dtype);
  LaneLayout layout{
      .start = nullptr, .bytes = 0, .bits = bits, .block_step = kBlockBytes, .repeat_step = width_ * bits / 8};
  if (strided_) {
    CheckRange(call_, "a block stride", operand.block_stride, 0, UINT16_MAX);
    CheckRange(call_, "a repeat stride", operand.repeat_stride, 0, UINT16_MAX);
    layout.block_step = operand.block_stride * kBlockBytes;
    layout.repeat_step = operand.repeat_stride * kBlockBytes;
    // The last repeat may be short, and end before the one before it does.
    if (repeats_ > 1) layout.bytes = layout.Offset(repeats_ - 2, EndOf(mask_) - 1);
  }
  layout.bytes = std::max(layout.bytes, layout.Offset(repeats_ - 1, last_end_ - 1)) + (bits + 7) / 8;
  layout.start = AccessLocal(call_, operand.name, operand.pointer, layout.bytes);
  return layout;
}

}  // namespace foothill::ascendc
