// Holds a launch to the allocations that it points into. Memory that the runtime did not allocate is taken on trust.
#pragma once

#include "op_host/core/program.h"

namespace foothill::inline internal {

/// Throws if an argument or the workspace goes past its allocation and the slack after that.
void CheckBounds(const Program& program, const void* workspace);

/// Whether `view`, with its storage at `data`, goes past the bytes that the client allocated.
bool LeavesAllocation(const aclTensor& view, const void* data);

}  // namespace foothill::inline internal
