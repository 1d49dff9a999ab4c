// The workspace planner, on random lifetimes.
#include <algorithm>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "opdev/op_entry.h"
#include "tests/support/status.h"

namespace foothill::testing {
namespace {

struct Mark {
  uint8_t value;
  int64_t bytes;
  std::string Describe() const { return std::to_string(value); }
};

void Write(const Mark& mark, uint8_t* buffer) { std::memset(buffer, mark.value, mark.bytes); }

void Verify(const Mark& mark, const uint8_t* buffer) {
  EXPECT_EQ(std::count(buffer, buffer + mark.bytes, mark.value), mark.bytes) << "buffer " << mark.Describe();
}

TEST(Workspace, BuffersThatLiveTogetherNeverOverlap) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 200; ++trial) {
    uint64_t unshared = 64;
    const auto body = [&](aclOpExecutor& plan) {
      std::vector<std::pair<const aclTensor*, Mark>> live;
      for (uint8_t next = 1; next <= 40 || !live.empty();) {
        if (next <= 40 && (live.empty() || random() % 2 == 0)) {
          const Mark mark{next++, static_cast<int64_t>(1 + random() % 1000)};
          live.emplace_back(&plan.Temporary("buffer", {mark.bytes}, ACL_UINT8), mark);
          plan.Record<Write>("Write", live.back().first) = mark;
          unshared += mark.bytes;
        } else {
          const auto ending = live.begin() + random() % live.size();
          plan.Record<Verify>("Verify", ending->first) = ending->second;
          live.erase(ending);
        }
      }
    };
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_TRUE(Succeeds(op::Plan("aclnnMarks", &size, &executor, body)));
    EXPECT_LT(size, unshared);
    std::vector<uint8_t> workspace(size);
    Ok(op::Launch("aclnnMarks", workspace.data(), size, executor, nullptr));
    Ok(aclrtSynchronizeStream(nullptr));
  }
}

TEST(Workspace, RefusesASizeThatOverflows) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus status = op::Plan("aclnnMarks", &size, &executor, [](aclOpExecutor& plan) {
    std::vector<const aclTensor*> buffers(40);
    for (auto& buffer : buffers) buffer = &plan.Temporary("buffer", {op::kMaxElements}, ACL_COMPLEX128);
    for (const aclTensor* buffer : buffers) plan.Record<Write>("Write", buffer);
    for (const aclTensor* buffer : buffers) plan.Record<Verify>("Verify", buffer);
  });
  EXPECT_TRUE(FailsWith(status, ACLNN_ERR_PARAM_INVALID, {"workspace must not overflow"}));
}

}  // namespace
}  // namespace foothill::testing
