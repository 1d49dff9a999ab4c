// Warm calls on 8 elements, for callgrind to count: small_add CALLS [MODE]. The modes besides "add" and "repeat" show
// what other operators cost beside Add.
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_matmul.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "foothill/testing.h"

using namespace foothill::testing;

namespace {

struct Caller {
  /// Both phases every time.
  template <auto Plan, auto Launch, class... Arguments>
  void Call(const Arguments&... arguments) const {
    for (int call = 0; call < calls; ++call) {
      uint64_t size = 0;
      aclOpExecutor* executor = nullptr;
      ThrowIfFailed(Plan(arguments..., &size, &executor));
      ThrowIfFailed(Launch(nullptr, size, executor, stream));
    }
  }

  /// Phase 1 only once.
  template <auto Plan, auto Launch, class... Arguments>
  void Repeat(const Arguments&... arguments) const {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ThrowIfFailed(Plan(arguments..., &size, &executor));
    ThrowIfFailed(aclSetAclOpExecutorRepeatable(executor));
    for (int call = 0; call < calls; ++call) ThrowIfFailed(Launch(nullptr, size, executor, stream));
    ThrowIfFailed(aclDestroyAclOpExecutor(executor));
  }

  int calls;
  aclrtStream stream = nullptr;
};

struct Mode {
  Dims shape;    // of the output
  float result;  // in each of its elements
  std::function<void(aclTensor* out)> run;
};

}  // namespace

int main(int argc, char** argv) {
  Caller caller{argc > 1 ? std::stoi(argv[1]) : 1};
  ThrowIfFailed(aclInit(nullptr));
  ThrowIfFailed(aclrtSetDevice(0));
  ThrowIfFailed(aclrtCreateStream(&caller.stream));
  const Tensor x({8}, std::vector<float>(8, 1));
  const Tensor y({8}, std::vector<float>(8, 2));
  const Tensor single({1}, std::vector<float>(1, 2));
  const Tensor wide({2, 4}, std::vector<float>(8, 1));
  const Tensor tall({4, 2}, std::vector<float>(8, 2));
  const Scalar one(1.0F);
  const IntArray axis{0};

  const std::map<std::string, Mode> modes{
      {"add", {{8}, 3, [&](auto out) { caller.Call<aclnnAddGetWorkspaceSize, aclnnAdd>(x, y, one, out); }}},
      {"repeat", {{8}, 3, [&](auto out) { caller.Repeat<aclnnAddGetWorkspaceSize, aclnnAdd>(x, y, one, out); }}},
      {"broadcast", {{8}, 3, [&](auto out) { caller.Call<aclnnAddGetWorkspaceSize, aclnnAdd>(x, single, one, out); }}},
      {"neg", {{8}, -1, [&](auto out) { caller.Call<aclnnNegGetWorkspaceSize, aclnnNeg>(x, out); }}},
      {"sum",
       {{1},
        8,
        [&](auto out) { caller.Call<aclnnReduceSumGetWorkspaceSize, aclnnReduceSum>(x, axis, true, ACL_FLOAT, out); }}},
      {"matmul",
       {{2, 2},
        8,
        [&](auto out) { caller.Call<aclnnMatmulGetWorkspaceSize, aclnnMatmul>(wide, tall, out, int8_t{0}); }}},
  };
  const Mode& mode = modes.at(argc > 2 ? argv[2] : "add");
  const Tensor out(ACL_FLOAT, mode.shape);
  mode.run(out);
  ThrowIfFailed(aclrtSynchronizeStream(caller.stream));
  const std::vector<float> results = out.ToHost<float>();
  return results == std::vector(results.size(), mode.result) ? 0 : 1;
}
