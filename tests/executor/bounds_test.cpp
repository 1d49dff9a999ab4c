// Views and workspaces that leave their allocation.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "aclnnop/aclnn_precision_compare.h"
#include "aclnnop/aclnn_zero.h"
#include "foothill/testing/descriptors.h"
#include "tests/support/status.h"

namespace foothill::testing {
namespace {

using ::testing::Each;
using ::testing::StrEq;
using ::testing::ThrowsMessage;

void Zero(void* storage, int64_t count, int64_t stride = 1, int64_t offset = 0) {
  const std::shared_ptr<aclTensor> view(
      aclCreateTensor(&count, 1, ACL_FLOAT, &stride, offset, ACL_FORMAT_ND, nullptr, 0, storage), aclDestroyTensor);
  RunOperator(aclnnInplaceZeroGetWorkspaceSize, aclnnInplaceZero, view.get());
}

auto IsRefusedFor(const std::string& bytes) {
  return ThrowsMessage<Error>(
      StrEq("aclnnInplaceZero: selfRef must lie in its allocation of 1024 bytes, got bytes " + bytes));
}

TEST(Bounds, AViewFarPastItsBlockIsRefusedAndWritesNothing) {
  const Tensor block({256}, std::vector<float>(256, 1));
  auto* const data = static_cast<float*>(block.storage());
  EXPECT_THAT([&] { Zero(data, 10'000'000); }, IsRefusedFor("[0, 40000000)"));
  EXPECT_THAT([&] { Zero(data + 1, 2, 10'000'000); }, IsRefusedFor("[4, 40000008)"));
  EXPECT_THAT([&] { Zero(data, 1, 1, 10'000'000); }, IsRefusedFor("[40000000, 40000004)"));
  EXPECT_THAT(block.ToHost<float>(), Each(1));
}

TEST(Bounds, TheSlackAfterABlockIsItsOwn) {
  const Tensor block({256}, std::vector<float>(256, 1));
  const Tensor neighbour({256}, std::vector<float>(256, 1));
  Zero(block.storage(), 8 * 256);
  EXPECT_THAT(block.ToHost<float>(), Each(0));
  EXPECT_THAT(neighbour.ToHost<float>(), Each(1));
}

TEST(Bounds, TheClientsOwnMemoryIsTakenOnTrust) {
  std::vector<float> host(1000, 1);
  Zero(host.data(), 1000);
  EXPECT_THAT(host, Each(0));
}

TEST(Bounds, AWorkspaceMustHaveTheSizeThatTheCallClaims) {
  const Tensor x = Tensor(ACL_FLOAT, {2000, 2000}).Transposed(0, 1);
  const Tensor verdict(ACL_UINT32, {});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Ok(aclnnPrecisionCompareGetWorkspaceSize(x, x, verdict, &size, &executor));
  EXPECT_TRUE(FailsWith(aclnnPrecisionCompare(DeviceBytes(1024).get(), size, executor, nullptr),
                        ACLNN_ERR_PARAM_INVALID, {"workspace must lie in its allocation of 1024 bytes"}));
  Ok(aclDestroyAclOpExecutor(executor));
}

}  // namespace
}  // namespace foothill::testing
