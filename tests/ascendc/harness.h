// Runs a lambda as a kernel.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "kernel_operator.h"
#include "tests/support/status.h"

namespace foothill::testing {

struct Outcome {
  int status;
  std::string error;
  std::string printed;  // to stderr
};

/// Queues `body` as the kernel "probe" and waits for it.
inline Outcome RunKernel(int blocks, const std::function<void()>& body, KernelMetaType type = KERNEL_TYPE_AIV_ONLY) {
  ::testing::internal::CaptureStderr();
  ascendc::QueueBlocks({"probe", blocks, body, {}, type}, nullptr);
  const int status = aclrtSynchronizeStream(nullptr);
  return {status, status == ACL_SUCCESS ? "" : aclGetRecentErrMsg(), ::testing::internal::GetCapturedStderr()};
}

/// Whether the kernel ran to its end without a warning.
inline ::testing::AssertionResult IsClean(const Outcome& outcome) {
  if (outcome.status == ACL_SUCCESS && outcome.printed.empty()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.printed;
}

/// Whether the kernel broke a rule, with a message that holds each of `parts`.
inline ::testing::AssertionResult Faults(const Outcome& outcome, std::initializer_list<std::string_view> parts) {
  if (outcome.status == ACL_SUCCESS) return ::testing::AssertionFailure() << "no fault";
  return Mentions(outcome.error, parts);
}

/// Whether the kernel ran to its end, with a warning that holds each of `parts`. A line warns once in a process.
inline ::testing::AssertionResult Warns(const Outcome& outcome, std::initializer_list<std::string_view> parts) {
  if (outcome.status != ACL_SUCCESS) return ::testing::AssertionFailure() << outcome.error;
  return Mentions(outcome.printed, parts);
}

/// An array in device memory.
template <class T>
class Global {
 public:
  explicit Global(const std::vector<T>& values) : size_(values.size()) {
    Ok(aclrtMalloc(reinterpret_cast<void**>(&data_), size_ * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST));
    std::ranges::copy(values, data_);
  }
  explicit Global(size_t size) : Global(std::vector<T>(size, T(0))) {}
  ~Global() { Ok(aclrtFree(data_)); }
  Global(const Global&) = delete;
  Global& operator=(const Global&) = delete;

  T* data() const { return data_; }
  std::vector<T> values() const { return {data_, data_ + size_}; }

  /// For use in a kernel.
  AscendC::GlobalTensor<T> tensor() const {
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_);
    return tensor;
  }

 private:
  T* data_ = nullptr;
  size_t size_;
};

/// In a kernel: a buffer of `count` elements from `pipe`.
template <class T>
AscendC::LocalTensor<T> Local(AscendC::TPipe& pipe, int64_t count, CallSite site = {}) {
  AscendC::TBuf<> buffer;
  pipe.InitBuffer(buffer, ascendc::BytesOf<T>(count), site);
  return buffer.Get<T>();
}

}  // namespace foothill::testing
