// Takes an instruction's operands through its repeats together.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "ascendc/vector/active_lanes.h"

#pragma GCC visibility push(hidden)
namespace foothill::ascendc {

inline constexpr int kMostSources = 2;

/// Active lanes that follow each other in every operand. A source is the destination itself, or apart from it.
struct Stretch {
  std::byte* dst;
  std::array<const std::byte*, kMostSources> sources;
  int64_t first;  // counting through all repeats
  int64_t count;
};

/// Checks the operands and how they overlap, then visits every active lane, in as few stretches as it can. Each repeat
/// sees its sources as they were before it, and after the repeats before it.
void ForEachStretch(const ActiveLanes& lanes, const Operand& dst, std::initializer_list<Operand> sources,
                    absl::FunctionRef<void(const Stretch&)> visit);

}  // namespace foothill::ascendc
#pragma GCC visibility pop
