// Both phases of an operator in one call. Include foothill/testing.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "acl/acl.h"
#include "aclnn/aclnn_base.h"
#include "foothill/error.h"

namespace foothill::testing {

inline void ThrowIfFailed(int status) {
  if (status != ACL_SUCCESS) throw Error(status, aclGetRecentErrMsg());
}

/// Device memory with every byte set to `fill`; null for a size of 0.
inline std::shared_ptr<std::byte> DeviceBytes(size_t size, uint8_t fill = 0) {
  if (size == 0) return nullptr;
  void* memory = nullptr;
  ThrowIfFailed(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
  std::shared_ptr<std::byte> owned(static_cast<std::byte*>(memory), aclrtFree);
  ThrowIfFailed(aclrtMemset(memory, size, fill, size));
  return owned;
}

using Phase2 = aclnnStatus (*)(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/// Plans, runs on the default stream with a workspace full of NaN, and waits. Returns the workspace's size.
template <class Phase1, class... Arguments>
uint64_t RunOperator(Phase1 phase1, Phase2 phase2, const Arguments&... arguments) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ThrowIfFailed(phase1(arguments..., &size, &executor));
  std::shared_ptr<std::byte> workspace;
  try {
    workspace = DeviceBytes(size, 0xFF);
    ThrowIfFailed(phase2(workspace.get(), size, executor, nullptr));
  } catch (...) {
    aclDestroyAclOpExecutor(executor);
    throw;
  }
  ThrowIfFailed(aclrtSynchronizeStream(nullptr));
  return size;
}

}  // namespace foothill::testing
