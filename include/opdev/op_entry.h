// The two C functions of an operator. C++17.
#pragma once

#include <cstdint>

#include "aclnn/acl_meta.h"
#include "opdev/op_executor.h"

namespace op {

/// Plan, without the template.
aclnnStatus PlanWith(const char* name, uint64_t* workspaceSize, aclOpExecutor** executor,
                     void (*call)(const void* body, aclOpExecutor& plan), const void* body) noexcept;

/// Phase 1: creates an executor, lets `body(executor)` check the arguments and record the steps, and hands back the
/// workspace size and the executor. If `body` throws, nothing is handed back or kept.
template <class Body>
aclnnStatus Plan(const char* name, uint64_t* workspaceSize, aclOpExecutor** executor, const Body& body) noexcept {
  return PlanWith(
      name, workspaceSize, executor,
      [](const void* erased, aclOpExecutor& plan) { (*static_cast<const Body*>(erased))(plan); }, &body);
}

/// Phase 2: puts the executor on the stream and consumes it, unless it is repeatable or the call is refused.
aclnnStatus Launch(const char* name, void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                   aclrtStream stream) noexcept;

}  // namespace op

/// Defines phase 2, which differs between operators only in its name.
#define FOOTHILL_PHASE_2(name)                                                                             \
  aclnnStatus name(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) { \
    return ::op::Launch(#name, workspace, workspaceSize, executor, stream);                                \
  }
