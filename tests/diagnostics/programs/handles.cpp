// Mistakes about the lives of handles, and kernels with awkward names.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "aclnnop/aclnn_neg.h"
#include "foothill/ascendc/launch.h"
#include "tests/diagnostics/programs/client.h"

namespace {

void MemberDestroyedAgain(bool faulty) {
  aclTensor* member = View(Zeros()).Describe();
  Ok(aclDestroyTensorList(aclCreateTensorList(&member, 1)));
  if (faulty) aclDestroyTensor(member);
}

void MemberDestroyedFirst(bool faulty) {
  aclTensor* member = View(Zeros()).Describe();
  aclTensorList* list = aclCreateTensorList(&member, 1);
  if (faulty) Ok(aclDestroyTensor(member));
  Ok(aclDestroyTensorList(list));
}

void ExecutorRunTwice(bool faulty) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(Zeros(), Zeros(), size);
  if (!faulty) Ok(aclSetAclOpExecutorRepeatable(executor));
  for (int run = 0; run < 2; ++run) aclnnNeg(Uninitialized(size), size, executor, nullptr);
  if (!faulty) Ok(aclDestroyAclOpExecutor(executor));
}

void DestroyedStream(bool faulty) {
  aclrtStream stream = nullptr;
  Ok(aclrtCreateStream(&stream));
  if (!faulty) Ok(aclrtSynchronizeStream(stream));
  Ok(aclrtDestroyStream(stream));
  if (faulty) aclrtSynchronizeStream(stream);
}

void DestroyedEvent(bool faulty) {
  aclrtEvent event = nullptr;
  Ok(aclrtCreateEvent(&event));
  Ok(aclrtDestroyEvent(event));
  aclrtRecordEvent(faulty ? event : NewEvent(), nullptr);
}

void SizingQuery(bool faulty) {
  uint64_t size = 0;
  aclOpExecutor* executor = PlanNeg(nullptr, nullptr, size);
  if (!faulty) Ok(aclDestroyAclOpExecutor(executor));
}

void KernelAfterFree(bool faulty) {
  float* output = Uninitialized();
  float* input = Owned();
  Ok(foothill::ascendc::QueueBlocks({"a \"quoted\"\\\n\xff kernel", 2, [] {}, {output, input}}, nullptr));
  Neg(output, output);
  if (!faulty) Ok(aclrtSynchronizeStream(nullptr));
  Ok(aclrtFree(input));
}

/// The child has no findings, leaks or timeline of its parent's.
void Forks(bool faulty) {
  Neg(faulty ? Uninitialized() : Zeros(), Zeros());
  Ok(aclrtSynchronizeStream(nullptr));
  const pid_t child = fork();
  if (child == 0) std::exit(0);
  int status = -1;
  Require(waitpid(child, &status, 0) == child && status == 0);
}

const Programs kPrograms{
    {"MemberDestroyedAgain", MemberDestroyedAgain},
    {"MemberDestroyedFirst", MemberDestroyedFirst},
    {"ExecutorRunTwice", ExecutorRunTwice},
    {"DestroyedStream", DestroyedStream},
    {"DestroyedEvent", DestroyedEvent},
    {"SizingQuery", SizingQuery},
    {"KernelAfterFree", KernelAfterFree},
    {"Forks", Forks},
};

}  // namespace
