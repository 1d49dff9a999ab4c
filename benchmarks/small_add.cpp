// Both phases of a warm 8-element Add, for callgrind to count: small_add CALLS.
#include <string>
#include <vector>

#include "aclnnop/aclnn_add.h"
#include "foothill/testing.h"

using namespace foothill::testing;

namespace {

void Add(const aclTensor* x, const aclTensor* y, const aclScalar* alpha, aclTensor* out, aclrtStream stream) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ThrowIfFailed(aclnnAddGetWorkspaceSize(x, y, alpha, out, &size, &executor));
  ThrowIfFailed(aclnnAdd(nullptr, size, executor, stream));
}

}  // namespace

int main(int argc, char** argv) {
  const int calls = argc > 1 ? std::stoi(argv[1]) : 1;
  aclrtStream stream = nullptr;
  ThrowIfFailed(aclInit(nullptr));
  ThrowIfFailed(aclrtSetDevice(0));
  ThrowIfFailed(aclrtCreateStream(&stream));
  const Tensor x({8}, std::vector<float>(8, 1));
  const Tensor y({8}, std::vector<float>(8, 2));
  const Tensor out(ACL_FLOAT, {8});
  const Scalar alpha(1.0F);
  for (int call = 0; call < calls; ++call) Add(x, y, alpha, out, stream);
  ThrowIfFailed(aclrtSynchronizeStream(stream));
  return out.ToHost<float>() == std::vector<float>(8, 3) ? 0 : 1;
}
