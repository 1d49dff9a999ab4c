#include "op_host/core/workspace.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <functional>

#include "runtime/error.h"
#include "runtime/parallel.h"

namespace foothill::inline internal {

uint64_t WorkspaceBytes(const Buffer& buffer) {
  return RoundUp(CeilDiv(buffer.tensor.count() * op::BitsOf(buffer.tensor.dtype()), 8), kWorkspaceAlignment);
}

// Largest first, each at the lowest offset that is free throughout its life.
uint64_t LayOutWorkspace(Chain<Buffer>& buffers) {
  absl::InlinedVector<Buffer*, 8> pending;  // equal ones in the order of their booking
  for (Buffer& buffer : buffers) {
    if (buffer.kind != Buffer::Kind::kWorkspace || !buffer.IsUsed()) continue;
    const auto bytes = [](const Buffer* other) { return WorkspaceBytes(*other); };
    pending.insert(std::ranges::upper_bound(pending, bytes(&buffer), std::greater(), bytes), &buffer);
  }

  absl::InlinedVector<const Buffer*, 8> placed;  // by offset
  uint64_t size = 0;
  for (Buffer* buffer : pending) {
    const uint64_t bytes = WorkspaceBytes(*buffer);
    uint64_t offset = 0;
    for (const Buffer* other : placed) {
      if (other->last_step < buffer->first_step || buffer->last_step < other->first_step) continue;
      if (offset + bytes <= other->workspace_offset) break;
      offset = std::max(offset, other->workspace_offset + WorkspaceBytes(*other));
    }
    buffer->workspace_offset = offset;
    placed.insert(std::ranges::upper_bound(placed, offset, std::less(), &Buffer::workspace_offset), buffer);
    size = std::max(size, offset + bytes);
    if (size > uint64_t{1} << 62)
      Fail(ACLNN_ERR_PARAM_INVALID, "the workspace must not overflow 2^62 bytes, got ", size);
  }
  return size == 0 ? 0 : size + kWorkspaceAlignment;
}

}  // namespace foothill::inline internal
