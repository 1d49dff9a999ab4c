// Arguments that share memory: which of them would spoil a result.
#pragma once

#include <vector>

#include "op_host/core/program.h"
#include "runtime/footprint.h"

namespace foothill::inline internal {

/// The bytes of a view that is not empty, at its buffer's present address.
Footprint FootprintOf(const aclTensor& view);

/// Whether two elements of the view may be the same memory.
bool OverlapsItself(const aclTensor& view);

void CheckNoInternalOverlap(const char* argument, const aclTensor& output);

/// The steps would overwrite bytes of `other` that they have yet to read, or have written as well.
struct Hazard {
  const Buffer* written;
  const Buffer* other;  // null for the workspace; `written` is then any argument
};

/// At the buffers' present addresses. A pair of outputs may be listed in both orders.
std::vector<Hazard> FindHazards(const Program& program, const void* workspace);

}  // namespace foothill::inline internal
