#include "ascendc/vector/walk.h"

#include <algorithm>
#include <bitset>
#include <cstring>
#include <span>

namespace foothill::ascendc {
namespace {

struct Source {
  LaneLayout layout;
  bool tangled;  // shares memory with the destination, other than lane for lane
};

/// The blocks that one repeat touches, in bytes from the start of local memory.
class TouchedBlocks {
 public:
  struct Block {
    int64_t address;
    int first_lane;
  };

  TouchedBlocks(const ActiveLanes& lanes, const Operand& operand, const LaneLayout& layout, int64_t repeat) {
    const auto per_block = static_cast<int>(kBlockBits / layout.bits);
    for (int lane = 0; lane < lanes.width(); lane += per_block) {
      if ((lanes.MaskOf(repeat) >> lane & LeadingLanes(per_block)) == 0) continue;
      blocks_.push_back({operand.pointer.address + layout.Offset(repeat, lane), lane});
    }
  }

  auto begin() const { return blocks_.begin(); }
  auto end() const { return blocks_.end(); }

 private:
  absl::InlinedVector<Block, kRepeatBlocks> blocks_;
};

void CheckOverlap(const ActiveLanes& lanes, const Operand& dst, const LaneLayout& to, const Operand& src,
                  const LaneLayout& from) {
  std::bitset<kLocalBytes / kBlockBytes> written;
  bool rereads = false;
  bool converts_in_place = false;
  for (int64_t repeat = 0; repeat < lanes.repeats(); ++repeat) {
    const TouchedBlocks writes(lanes, dst, to, repeat);
    for (const auto& read : TouchedBlocks(lanes, src, from, repeat)) {
      rereads |= written[read.address / kBlockBytes];
      const auto* write = std::ranges::find(writes, read.address, &TouchedBlocks::Block::address);
      if (write == writes.end()) continue;
      if (to.bits != from.bits) {
        converts_in_place = true;
      } else if (write->first_lane != read.first_lane) {
        Reject(lanes.call(), src.name, " must overlap ", dst.name, " exactly or not at all, but in repeat ", repeat,
               " its lane ", read.first_lane, " is lane ", write->first_lane, " of ", dst.name);
      }
    }
    for (const auto& write : writes) written.set(write.address / kBlockBytes);
  }
  if (converts_in_place) Warn(lanes.call(), "dst overlaps a source of another width within a repeat", src.name);
  if (rereads) Warn(lanes.call(), "a repeat reads what an earlier one wrote", src.name);
}

void WalkRepeats(const ActiveLanes& lanes, const LaneLayout& to, std::span<const Source> sources,
                 absl::FunctionRef<void(const Stretch&)> visit) {
  int boundary = to.Boundary();
  for (const Source& source : sources) boundary = std::min(boundary, source.layout.Boundary());

  // A repeat reads before it writes, so a tangled source is read from a copy.
  std::array<std::array<std::byte, kMostLanes * sizeof(uint32_t)>, kMostSources> copies;
  const auto copy_of = [&](size_t i, const LaneRun& run) { return &copies[i][run.first * sources[i].layout.bits / 8]; };

  LaneRuns runs = RunsOf(lanes.MaskOf(0), boundary);
  for (int64_t repeat = 0; repeat < lanes.repeats(); ++repeat) {
    if (lanes.MaskOf(repeat) != lanes.MaskOf(0)) runs = RunsOf(lanes.MaskOf(repeat), boundary);
    for (size_t i = 0; i < sources.size(); ++i) {
      const auto& [from, tangled] = sources[i];
      if (!tangled) continue;
      for (const LaneRun& run : runs)
        std::memcpy(copy_of(i, run), from.At(repeat, run.first), run.count * from.bits / 8);
    }
    for (const LaneRun& run : runs) {
      Stretch stretch{to.At(repeat, run.first), {}, repeat * lanes.width() + run.first, run.count};
      for (size_t i = 0; i < sources.size(); ++i) {
        stretch.sources[i] = sources[i].tangled ? copy_of(i, run) : sources[i].layout.At(repeat, run.first);
      }
      visit(stretch);
    }
  }
}

[[gnu::noinline]] void WalkAnyLayout(const ActiveLanes& lanes, const Operand& dst,
                                     std::initializer_list<Operand> sources,
                                     absl::FunctionRef<void(const Stretch&)> visit) {
  const LaneLayout to = lanes.Locate(dst);
  if (to.block_step == 0 && EndOf(lanes.MaskOf(0)) * to.bits > kBlockBits) {
    Reject(lanes.call(), dst.name, " must have a block stride of at least 1, got 0");
  }
  absl::InlinedVector<Source, kMostSources> located;
  for (const Operand& src : sources) {
    const LaneLayout from = lanes.Locate(src);
    const bool tangled = from.Meets(to) && from != to;
    if (tangled) CheckOverlap(lanes, dst, to, src, from);
    located.push_back({from, tangled});
  }
  WalkRepeats(lanes, to, located, visit);
}

/// The usual case, kept short. False, with nothing visited, unless every operand is dense and none is tangled.
bool WalkDense(const ActiveLanes& lanes, const Operand& dst, std::initializer_list<Operand> sources,
               absl::FunctionRef<void(const Stretch&)> visit) {
  if (!lanes.DenseIn(dst)) return false;
  LocalMemory& local = RunningCore::Current().local;
  Stretch whole{nullptr, {}, 0, lanes.End()};
  const auto bytes_of = [&](const Operand& operand) { return whole.count * op::BitsOf(operand.dtype) >> 3; };
  const int64_t written = bytes_of(dst);
  whole.dst = local.Access(lanes.call(), dst.name, dst.pointer, written, kBlockBytes);
  auto* next = whole.sources.begin();
  for (const Operand& src : sources) {
    const int64_t read = bytes_of(src);
    const int64_t distance = src.pointer.address - dst.pointer.address;
    const bool tangled = distance < written && -distance < read && (distance != 0 || read != written);
    if (tangled || !lanes.DenseIn(src)) return false;
    *next++ = local.Access(lanes.call(), src.name, src.pointer, read, kBlockBytes);
  }
  visit(whole);
  return true;
}

}  // namespace

void ForEachStretch(const ActiveLanes& lanes, const Operand& dst, std::initializer_list<Operand> sources,
                    absl::FunctionRef<void(const Stretch&)> visit) {
  if (!lanes.empty() && !WalkDense(lanes, dst, sources, visit)) WalkAnyLayout(lanes, dst, sources, visit);
}

}  // namespace foothill::ascendc
