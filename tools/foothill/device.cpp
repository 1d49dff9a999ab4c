#include "tools/foothill/device.h"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "acl/acl.h"
#include "foothill/aclnn_precision_report.h"

namespace foothill::command {
namespace {

void Check(int status) {
  if (status != ACL_SUCCESS) throw std::runtime_error(aclGetRecentErrMsg());
}

using Memory = std::unique_ptr<void, decltype(&aclrtFree)>;

Memory Allocate(size_t bytes) {
  void* memory = nullptr;
  if (bytes > 0) Check(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  return {memory, aclrtFree};
}

class DeviceVector {
 public:
  DeviceVector(aclDataType dtype, int64_t count)
      : bytes_(count * aclDataTypeSize(dtype)),
        memory_(Allocate(bytes_)),
        tensor_(aclCreateTensor(&count, 1, dtype, nullptr, 0, ACL_FORMAT_ND, &count, 1, memory_.get()),
                aclDestroyTensor) {}

  aclTensor* tensor() const { return tensor_.get(); }
  void Upload(const void* from) { Check(aclrtMemcpy(memory_.get(), bytes_, from, bytes_, ACL_MEMCPY_HOST_TO_DEVICE)); }
  void Download(void* to) const { Check(aclrtMemcpy(to, bytes_, memory_.get(), bytes_, ACL_MEMCPY_DEVICE_TO_HOST)); }

 private:
  size_t bytes_;
  Memory memory_;
  std::unique_ptr<aclTensor, decltype(&aclDestroyTensor)> tensor_;
};

}  // namespace

void LargestErrors::Merge(const LargestErrors& other) {
  ulp = std::max(ulp, other.ulp);
  absolute = std::max(absolute, other.absolute);
  relative = std::max(relative, other.relative);
}

Device::Device() {
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
}

Device::~Device() {
  aclrtResetDevice(0);
  aclFinalize();
}

LargestErrors PrecisionReport(aclDataType dtype, const void* golden, const void* actual, int64_t count) {
  std::array<int64_t, 4> counts{};
  std::array<double, 3> errors{};
  DeviceVector golden_in(dtype, count);
  DeviceVector actual_in(dtype, count);
  const DeviceVector counts_out(ACL_INT64, counts.size());
  const DeviceVector errors_out(ACL_DOUBLE, errors.size());
  golden_in.Upload(golden);
  actual_in.Upload(actual);

  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  Check(aclnnPrecisionReportGetWorkspaceSize(golden_in.tensor(), actual_in.tensor(), /*rtol=*/0, /*atol=*/0,
                                             counts_out.tensor(), errors_out.tensor(), &workspace_size, &executor));
  const Memory workspace = Allocate(workspace_size);
  Check(aclnnPrecisionReport(workspace.get(), workspace_size, executor, nullptr));
  Check(aclrtSynchronizeStream(nullptr));
  counts_out.Download(counts.data());
  errors_out.Download(errors.data());
  return {.ulp = counts[3], .absolute = errors[0], .relative = errors[1]};
}

}  // namespace foothill::command
