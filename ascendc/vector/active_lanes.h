// Which elements one vector instruction works on, and where they lie.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <cstdint>

#include "ascendc/running_core.h"
#include "ascendc/vector/registers.h"
#include "foothill/ascendc/vector_operands.h"
#include "opdev/data_type.h"

#pragma GCC visibility push(hidden)
namespace foothill::ascendc {

inline constexpr int kBlockBits = kBlockBytes * 8;
inline constexpr int kRepeatBlocks = AscendC::DEFAULT_BLK_NUM;
inline constexpr int kMostLanes = 128;

inline constexpr op::DtypeSet kVectorFloats{ACL_FLOAT16, ACL_FLOAT};
inline constexpr op::DtypeSet kVectorNumbers = kVectorFloats | op::DtypeSet{ACL_INT16, ACL_INT32};
inline constexpr op::DtypeSet kVectorWords = kVectorNumbers | op::DtypeSet{ACL_BF16, ACL_UINT16, ACL_UINT32};

[[noreturn]] void RejectType(const Call& call, const Operand& operand, op::DtypeSet allowed);

inline void CheckType(const Call& call, const Operand& operand, op::DtypeSet allowed) {
  if (!allowed.Contains(operand.dtype)) RejectType(call, operand, allowed);
}

/// An operand's elements in local memory.
struct LaneLayout {
  /// In bytes from `start`.
  int64_t Offset(int64_t repeat, int64_t lane) const {
    const auto bit = static_cast<uint64_t>(lane * bits);
    return repeat * repeat_step + static_cast<int64_t>(bit / kBlockBits * block_step + bit % kBlockBits / 8);
  }
  std::byte* At(int64_t repeat, int64_t lane) const { return start + Offset(repeat, lane); }

  /// Lanes follow each other in memory up to each multiple of this.
  int Boundary() const { return block_step == kBlockBytes ? kMostLanes : static_cast<int>(kBlockBits / bits); }

  bool Meets(const LaneLayout& other) const { return start < other.start + other.bytes && other.start < start + bytes; }
  bool operator==(const LaneLayout&) const = default;

  std::byte* start;
  int64_t bytes;  // to the end of the last active lane
  int64_t bits;   // of an element
  int64_t block_step;
  int64_t repeat_step;
};

/// Neighbouring lanes of one repeat.
struct LaneRun {
  int first;
  int count;
};
using LaneRuns = absl::InlinedVector<LaneRun, kMostLanes>;  // never on the heap

/// The set lanes, in runs that cross no multiple of `boundary`.
LaneRuns RunsOf(LaneBits lanes, int boundary);

/// The lanes below `count`.
constexpr LaneBits LeadingLanes(int64_t count) {
  return count >= kMostLanes ? VectorRegisters::kAllLanes : (LaneBits{1} << count) - 1;
}

/// One past the highest set lane.
int EndOf(LaneBits lanes);

class ActiveLanes {
 public:
  /// Checks the call's limits, and uses and updates the mask register as the device does. `widest` sets the number of
  /// lanes in a repeat.
  ActiveLanes(const Call& call, const Lanes& lanes, aclDataType widest,
              int64_t most_repeats = AscendC::MAX_REPEAT_TIMES);

  /// For an instruction that ignores the mask.
  void FillRepeats(int64_t repeats) { SelectEach(LeadingLanes(width_), repeats); }

  /// Checks that the operand is aligned, and that its buffer holds every active lane.
  LaneLayout Locate(const Operand& operand) const;

  const Call& call() const { return call_; }
  int width() const { return width_; }
  int64_t repeats() const { return repeats_; }
  bool empty() const { return repeats_ == 0; }

  /// Whether a number of elements chose the lanes, and not a mask for each repeat.
  bool counted() const { return counted_; }

  /// Only the last repeat may differ from the others.
  LaneBits MaskOf(int64_t repeat) const { return repeat + 1 == repeats_ ? last_mask_ : mask_; }

  /// One past the last active lane, counting through all repeats.
  int64_t End() const { return (repeats_ - 1) * width_ + last_end_; }

  /// Whether the active lanes are all of those before End(), and follow each other in `operand`.
  bool DenseIn(const Operand& operand) const {
    if (!strided_) return true;
    return gapless_ && operand.block_stride == 1 &&
           (repeats_ == 1 || operand.repeat_stride * kBlockBits == int64_t{width_} * op::BitsOf(operand.dtype));
  }

 private:
  void SelectFirst(const char* argument, int64_t count);
  void SelectEach(LaneBits mask, int64_t repeats);

  const Call& call_;
  int width_;
  bool strided_;
  bool counted_ = false;
  bool gapless_ = true;
  int last_end_ = 0;
  int64_t repeats_ = 0;
  LaneBits mask_ = 0;
  LaneBits last_mask_ = 0;
};

}  // namespace foothill::ascendc
#pragma GCC visibility pop
