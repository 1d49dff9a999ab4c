// Usage: diagnostics_programs NAME faulty|corrected
#include "tests/diagnostics/programs/client.h"

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_neg.h"

namespace {

std::map<std::string, Program>& ByName() {
  static std::map<std::string, Program> programs;
  return programs;
}

std::vector<std::function<int()>> releases;

template <class Phase1>
aclOpExecutor* Plan(Phase1 phase1, const View& in, const View& out, uint64_t& workspace_size) {
  aclTensor* self = in.Describe();
  aclTensor* result = out.Describe();
  aclOpExecutor* executor = nullptr;
  Ok(phase1(self, result, &workspace_size, &executor));
  Ok(aclDestroyTensor(self));
  Ok(aclDestroyTensor(result));
  return executor;
}

}  // namespace

Programs::Programs(std::initializer_list<std::pair<const char*, Program>> programs) {
  ByName().insert(programs.begin(), programs.end());
}

void Require(bool condition, int line) {
  if (condition) return;
  std::fprintf(stderr, "line %d failed: %s\n", line, aclGetRecentErrMsg());
  std::exit(3);
}

aclrtStream NewStream() {
  aclrtStream stream = nullptr;
  Ok(aclrtCreateStream(&stream));
  releases.emplace_back([=] { return aclrtDestroyStream(stream); });
  return stream;
}

aclrtEvent NewEvent() {
  aclrtEvent event = nullptr;
  Ok(aclrtCreateEvent(&event));
  releases.emplace_back([=] { return aclrtDestroyEvent(event); });
  return event;
}

float* Uninitialized(size_t bytes) {
  void* memory = nullptr;
  Ok(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  releases.emplace_back([=] { return aclrtFree(memory); });
  return static_cast<float*>(memory);
}

float* Zeros(size_t bytes) {
  float* memory = Uninitialized(bytes);
  Ok(aclrtMemset(memory, bytes, 0, bytes));
  return memory;
}

float* Owned(size_t bytes) {
  float* memory = Zeros(bytes);
  releases.pop_back();
  return memory;
}

float* Pinned() {
  void* memory = nullptr;
  Ok(aclrtMallocHost(&memory, kBytes));
  releases.emplace_back([=] { return aclrtFreeHost(memory); });
  return static_cast<float*>(memory);
}

aclTensor* View::Describe(aclDataType dtype) const {
  return aclCreateTensor(shape.data(), shape.size(), dtype, strides.data(), 0, ACL_FORMAT_ND, nullptr, 0, data);
}

aclOpExecutor* PlanNeg(const View& in, const View& out, uint64_t& workspace_size) {
  return Plan(aclnnNegGetWorkspaceSize, in, out, workspace_size);
}

void Neg(const View& in, const View& out, aclrtStream stream) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(in, out, size);
  Ok(aclnnNeg(size != 0 ? Uninitialized(size) : nullptr, size, executor, stream));
}

void Log(const View& in, const View& out) {
  uint64_t size = 0;
  aclOpExecutor* executor = Plan(aclnnLogGetWorkspaceSize, in, out, size);
  Ok(aclnnLog(size != 0 ? Uninitialized(size) : nullptr, size, executor, nullptr));
}

int main(int argc, char** argv) {
  Require(argc == 3 && ByName().contains(argv[1]));
  Ok(aclInit(nullptr));
  Ok(aclrtSetDevice(0));
  ByName()[argv[1]](std::string(argv[2]) == "faulty");
  uint32_t devices = 0;
  Ok(aclrtGetDeviceCount(&devices));
  for (uint32_t device = 0; device < devices; ++device) {
    Ok(aclrtSetDevice(static_cast<int32_t>(device)));
    Ok(aclrtSynchronizeDevice());
  }
  for (; !releases.empty(); releases.pop_back()) Ok(releases.back()());
  Ok(aclFinalize());
}
