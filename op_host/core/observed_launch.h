// An operator's launch as the checker and the trace see it.
#pragma once

#include <cstdint>
#include <span>

#include "op_host/core/overlap.h"
#include "op_host/core/program.h"
#include "runtime/stream.h"

namespace foothill::inline internal {

/// Describes `task`, which runs `program` on its present addresses, and adds to it what the checker does around it.
void Observe(const Program& program, std::span<const Hazard> hazards, void* workspace, const Stream& stream,
             Task& task);

// These do nothing while the checker is off.

/// For a launch that goes too far past an allocation to run.
void ReportRefusal(const Program& program, const void* workspace, const Stream& stream);

void ReportShortWorkspace(const Program& program, uint64_t given);

}  // namespace foothill::inline internal
