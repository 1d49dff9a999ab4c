// The executor's life in an entry point in the vendor's style. C++17.
#pragma once

#include <cstdint>
#include <memory>

#include "opdev/op_executor.h"

/// Owns an executor until phase 1 hands it to the caller.
class UniqueExecutor {
 public:
  UniqueExecutor() = default;

  /// An empty executor for the operator `name`, which is static text. Null on failure.
  explicit UniqueExecutor(const char* name) noexcept;

  aclOpExecutor* get() const { return executor_.get(); }
  aclOpExecutor* operator->() const { return get(); }

  void ReleaseTo(aclOpExecutor** executor) noexcept;

 private:
  struct Destroy {
    void operator()(aclOpExecutor* executor) const { aclDestroyAclOpExecutor(executor); }
  };

  std::unique_ptr<aclOpExecutor, Destroy> executor_;
};

namespace op {

/// The executor that holds the arguments of L2_DFX_PHASE_1. Without that, or a second time, an empty one.
UniqueExecutor CreateExecutor(const char* function) noexcept;

}  // namespace op

#define CREATE_EXECUTOR() ::op::CreateExecutor(__func__)

/// Phase 2: puts the executor on the stream and consumes it, unless it is repeatable or the call is refused.
aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                aclrtStream stream) noexcept;
