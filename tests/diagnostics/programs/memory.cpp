// Mistakes about where memory is, how long it lives and what it holds.
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cmath>
#include <thread>

#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_mm.h"
#include "aclnnop/aclnn_neg.h"
#include "tests/diagnostics/programs/client.h"

namespace {

void ViewPastTheEnd(bool faulty) { Neg(Zeros(faulty ? kBytes / 2 : kBytes), Zeros()); }

void ViewFarPastTheEnd(bool faulty) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(Zeros(), {Zeros(), {kCount}, {faulty ? int64_t{1} << 30 : 1}}, size);
  Require((aclnnNeg(Zeros(size), size, executor, nullptr) != ACL_SUCCESS) == faulty);
  if (faulty) Ok(aclDestroyAclOpExecutor(executor));
}

void CopyPastTheEnd(bool faulty) {
  const std::array<float, kCount> host{};
  Ok(aclrtMemcpy(Zeros() + (faulty ? 1 : 0), kBytes, host.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
}

void CopyFarPastTheEnd(bool faulty) {
  const size_t bytes = faulty ? 100 * kBytes : kBytes;
  const int status = aclrtMemcpyAsync(Zeros(bytes), bytes, Zeros(), bytes, ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr);
  Require((status != ACL_SUCCESS) == faulty);
}

void FillFarPastTheEnd(bool faulty) {
  const size_t bytes = faulty ? size_t{1} << 40 : kBytes;
  Require((aclrtMemset(Zeros(), bytes, 0, bytes) != ACL_SUCCESS) == faulty);
}

void ShiftedCopy(bool faulty) {
  float* memory = Zeros(2 * kBytes);
  Ok(aclrtMemcpyAsync(memory + (faulty ? 8 : kCount), kBytes, memory, kBytes, ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr));
}

void SmallWorkspace(bool faulty) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(Zeros(), Zeros(), size);
  Ok(aclnnNeg(Uninitialized(faulty ? size - 64 : size), size, executor, nullptr));
}

void IgnoredWorkspace(bool faulty) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(Zeros(), Zeros(), size);
  if (faulty && aclnnNeg(nullptr, 0, executor, nullptr) == ACL_SUCCESS) return;
  Ok(aclnnNeg(Uninitialized(size), size, executor, nullptr));
}

/// The pool hands the workspace on as a tensor before the operator has run.
void ReleasedWorkspace(bool faulty) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(Zeros(), Zeros(), size);
  float* pooled = Zeros();
  Ok(aclnnNeg(faulty ? pooled : Uninitialized(), size, executor, nullptr));
  Neg(pooled, Zeros());
}

void PastTheLastMapping(bool faulty) {
  constexpr size_t kGranule = 2 << 20;
  aclrtPhysicalMemProp properties{};
  properties.location.type = ACL_MEM_LOCATION_TYPE_DEVICE;
  void* base = nullptr;
  Ok(aclrtReserveMemAddress(&base, 4 * kGranule, 0, nullptr, 0));
  const auto granule = [base](size_t i) { return static_cast<char*>(base) + i * kGranule; };
  std::array<aclrtDrvMemHandle, 2> handles{};
  for (size_t i = 0; i < handles.size(); ++i) {
    Ok(aclrtMallocPhysical(&handles[i], kGranule, &properties, 0));
    Ok(aclrtMapMem(granule(i), kGranule, 0, handles[i], 0));
  }
  Neg(Zeros(), granule(faulty ? 2 : 1) - 8);
  Ok(aclrtSynchronizeDevice());
  for (size_t i = 0; i < handles.size(); ++i) {
    Ok(aclrtUnmapMem(granule(i)));
    Ok(aclrtFreePhysical(handles[i]));
  }
  Ok(aclrtReleaseMemAddress(base));
}

void LaunchAfterFree(bool faulty) {
  float* input = Owned();
  if (faulty) Ok(aclrtFree(input));
  Neg(input, Zeros());  // which an allocator without the checker would put in the same place
  Ok(aclrtSynchronizeStream(nullptr));
  if (!faulty) Ok(aclrtFree(input));
}

void FreeBeforeSynchronising(bool faulty) {
  float* input = Owned();
  Neg(input, Zeros());
  if (!faulty) Ok(aclrtSynchronizeStream(nullptr));
  Ok(aclrtFree(input));
}

void FreeTwice(bool faulty) {
  float* memory = Owned();
  Ok(aclrtFree(memory));
  if (faulty) Require(aclrtFree(memory) != ACL_SUCCESS);
}

void ReplayAfterFree(bool faulty) {
  aclrtStream stream = NewStream();
  float* input = Owned();
  float* output = Zeros();
  aclmdlRI graph = nullptr;
  Ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  Neg(input, output, stream);
  Ok(aclmdlRICaptureEnd(stream, &graph));
  if (faulty) Ok(aclrtFree(input));
  Ok(aclmdlRIExecuteAsync(graph, stream));
  Ok(aclrtSynchronizeStream(stream));
  if (!faulty) Ok(aclrtFree(input));
  Ok(aclmdlRIDestroy(graph));
}

void HostTensor(bool faulty) {
  std::array<float, kCount> host{};
  Neg(faulty ? host.data() : Zeros(), Zeros());
  Ok(aclrtSynchronizeStream(nullptr));
}

/// Work that was held back would write to the array after its end.
void HostOutput(bool faulty) {
  std::array<float, kCount> host{1};
  Neg(Zeros(), faulty ? host.data() : Zeros());
  Require(host[0] == (faulty ? 0.0F : 1.0F));
}

void WrongDirection(bool faulty) {
  Ok(aclrtMemcpy(Pinned(), kBytes, Zeros(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));  // whose kind a device ignores
  const aclrtMemcpyKind kind = faulty ? ACL_MEMCPY_HOST_TO_HOST : ACL_MEMCPY_DEVICE_TO_HOST;
  Ok(aclrtMemcpyAsync(Pinned(), kBytes, Zeros(), kBytes, kind, nullptr));
}

void MemoryOfAnotherDevice(bool faulty) {
  float* input = Zeros();
  Ok(aclrtSetDevice(1));
  if (!faulty) Ok(aclrtDeviceEnablePeerAccess(0, 0));
  Neg(input, Zeros());
}

void StreamOfAnotherDevice(bool faulty) {
  aclrtStream stream = NewStream();
  float* memory = Zeros();
  if (faulty) Ok(aclrtSetDevice(1));
  Ok(aclrtMemsetAsync(memory, kBytes, 0, kBytes, stream));
}

void ThreadWithoutDevice(bool faulty) {
  std::thread([faulty] {
    if (!faulty) Ok(aclrtSetDevice(0));
    Uninitialized();
  }).join();
}

void HalfWritten(bool faulty) {
  float* first = Uninitialized();
  Neg({Zeros(), {kCount / 2}}, {first, {kCount / 2}});
  if (!faulty) Ok(aclrtMemsetAsync(first + kCount / 2, kBytes / 2, 0, kBytes / 2, nullptr));
  float* copy = Zeros();
  Ok(aclrtMemcpyAsync(copy, kBytes, first, kBytes, ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr));
  Neg(copy, Zeros());
}

void UnwrittenColumn(bool faulty) {
  float* pairs = Uninitialized(2 * kBytes);
  Neg(Zeros(), {pairs, {kCount}, {2}});
  Neg({pairs + (faulty ? 1 : 0), {kCount}, {2}}, Zeros());
}

/// A cache is filled row by row, and only filled rows are looked up.
void LookupInEmptyTable(bool faulty) {
  float* rows = Uninitialized();
  if (!faulty) Ok(aclrtMemset(rows, 4, 0, 4));
  const std::array tensors{View(rows).Describe(), View(Zeros(), {1}).Describe(ACL_INT32),
                           View(Zeros(), {1}).Describe()};
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Ok(aclnnIndexSelectGetWorkspaceSize(tensors[0], 0, tensors[1], tensors[2], &size, &executor));
  Ok(aclnnIndexSelect(Uninitialized(size), size, executor, nullptr));
  for (aclTensor* tensor : tensors) Ok(aclDestroyTensor(tensor));
}

void ShiftedOutput(bool faulty) {
  float* memory = Zeros(2 * kBytes);
  Neg(memory, memory + (faulty ? 8 : 0));
}

void InterleavedOutput(bool faulty) {
  float* memory = Zeros(4 * kBytes);
  Neg({memory, {kCount}, {2}}, {memory + 1, {kCount}, {faulty ? 3 : 4}});
}

void TransposedInPlace(bool faulty) {
  float* memory = Zeros();
  Neg({memory, {32, 32}, {32, 1}}, faulty ? View(memory, {32, 32}, {1, 32}) : View(memory, {32, 32}, {32, 1}));
}

void ProductIntoItsFactor(bool faulty) {
  const View factor(Zeros(), {32, 32}, {32, 1});
  aclTensor* self = factor.Describe();
  aclTensor* other = View(Zeros(), {32, 32}, {32, 1}).Describe();
  aclTensor* out = (faulty ? factor : View(Zeros(), {32, 32}, {32, 1})).Describe();
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Ok(aclnnMmGetWorkspaceSize(self, other, out, 0, &size, &executor));
  Ok(aclnnMm(size != 0 ? Uninitialized(size) : nullptr, size, executor, nullptr));
  for (const aclTensor* tensor : {self, other, out}) Ok(aclDestroyTensor(tensor));
}

void OutputAsWorkspace(bool faulty) {
  uint64_t size = 0;
  float* output = Zeros();
  aclOpExecutor* executor = PlanNeg(Zeros(), output, size);
  Ok(aclnnNeg(faulty ? output : Zeros(), size, executor, nullptr));
}

void LogOfZero(bool faulty) {
  float* input = Zeros();
  if (!faulty) Ok(aclrtMemset(input, kBytes, 0x3F, kBytes));
  float* output = Zeros();
  Neg(Zeros(), output);
  Log(input, output);
  Log(input, output);
  Neg(output, output);
}

void LostMemory(bool faulty) {
  for (int i = 0; i < 3; ++i) {
    float* memory = Owned();
    if (!faulty) Ok(aclrtFree(memory));
  }
}

bool IsResident(const void* address) {
  const uintptr_t page = reinterpret_cast<uintptr_t>(address) & -static_cast<uintptr_t>(getpagesize());
  unsigned char state = 0;
  return mincore(reinterpret_cast<void*>(page), 1, &state) == 0 && (state & 1) != 0;
}

void BarelyUsedPool(bool /*faulty*/) {
  constexpr size_t kPoolBytes = size_t{128} << 20;
  const float* pool = Uninitialized(kPoolBytes);
  Require(std::isnan(pool[0]) && !IsResident(pool + kPoolBytes / sizeof(float) * 3 / 4));
}

/// Freed blocks wait for earlier work, so that must run in the end though nobody waits for it.
void FreesBesideForgottenStream(bool /*faulty*/) {
  aclrtStream forgotten = NewStream();
  aclrtEvent reached = NewEvent();
  Ok(aclrtRecordEvent(reached, forgotten));
  for (int i = 0; i < 2000; ++i) Ok(aclrtFree(Owned()));
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  for (float time = 0; aclrtEventElapsedTime(&time, reached, reached) != ACL_SUCCESS; std::this_thread::yield()) {
    Require(std::chrono::steady_clock::now() < deadline);
  }
}

const Programs kPrograms{
    {"ViewPastTheEnd", ViewPastTheEnd},
    {"ViewFarPastTheEnd", ViewFarPastTheEnd},
    {"CopyPastTheEnd", CopyPastTheEnd},
    {"CopyFarPastTheEnd", CopyFarPastTheEnd},
    {"FillFarPastTheEnd", FillFarPastTheEnd},
    {"ShiftedCopy", ShiftedCopy},
    {"SmallWorkspace", SmallWorkspace},
    {"IgnoredWorkspace", IgnoredWorkspace},
    {"ReleasedWorkspace", ReleasedWorkspace},
    {"PastTheLastMapping", PastTheLastMapping},
    {"LaunchAfterFree", LaunchAfterFree},
    {"FreeBeforeSynchronising", FreeBeforeSynchronising},
    {"FreeTwice", FreeTwice},
    {"ReplayAfterFree", ReplayAfterFree},
    {"HostTensor", HostTensor},
    {"HostOutput", HostOutput},
    {"WrongDirection", WrongDirection},
    {"MemoryOfAnotherDevice", MemoryOfAnotherDevice},
    {"StreamOfAnotherDevice", StreamOfAnotherDevice},
    {"ThreadWithoutDevice", ThreadWithoutDevice},
    {"HalfWritten", HalfWritten},
    {"UnwrittenColumn", UnwrittenColumn},
    {"LookupInEmptyTable", LookupInEmptyTable},
    {"ShiftedOutput", ShiftedOutput},
    {"InterleavedOutput", InterleavedOutput},
    {"TransposedInPlace", TransposedInPlace},
    {"ProductIntoItsFactor", ProductIntoItsFactor},
    {"OutputAsWorkspace", OutputAsWorkspace},
    {"LogOfZero", LogOfZero},
    {"LostMemory", LostMemory},
    {"BarelyUsedPool", BarelyUsedPool},
    {"FreesBesideForgottenStream", FreesBesideForgottenStream},
};

}  // namespace
