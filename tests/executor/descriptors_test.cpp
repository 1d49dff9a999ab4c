// Tensors, scalars, arrays and lists.
#include <array>
#include <memory>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_cast.h"
#include "opdev/common_types.h"
#include "tests/support/status.h"

namespace foothill::testing {
namespace {

using Dims = std::vector<int64_t>;

aclTensor* Create(const Dims& shape, const Dims& strides = {}, int64_t offset = 0, aclDataType dtype = ACL_FLOAT) {
  return aclCreateTensor(shape.data(), shape.size(), dtype, strides.empty() ? nullptr : strides.data(), offset,
                         ACL_FORMAT_ND, nullptr, 0, nullptr);
}

Dims Read(decltype(aclGetViewShape)* getter, const aclTensor* tensor) {
  int64_t* values = nullptr;
  uint64_t count = 0;
  Ok(getter(tensor, &values, &count));
  const std::unique_ptr<int64_t[]> owned(values);
  return {values, values + count};
}

/// What phase 1 of an operator says of `tensor`, which is then destroyed.
aclnnStatus Use(aclTensor* tensor) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus status = aclnnCastGetWorkspaceSize(tensor, ACL_FLOAT, tensor, &size, &executor);
  if (status == ACLNN_SUCCESS) Ok(aclDestroyAclOpExecutor(executor));
  Ok(aclDestroyTensor(tensor));
  return status;
}

TEST(TensorDescriptor, KeepsCopiesOfWhatItWasGiven) {
  std::array<int64_t, 5> given{2, 3, 1, 4, 99};
  int data = 0;
  aclTensor* tensor = aclCreateTensor(&given[0], 2, ACL_INT16, &given[2], 5, ACL_FORMAT_NCHW, &given[4], 1, &data);
  given.fill(0);
  EXPECT_EQ(Read(aclGetViewShape, tensor), (Dims{2, 3}));
  EXPECT_EQ(Read(aclGetViewStrides, tensor), (Dims{1, 4}));
  EXPECT_EQ(Read(aclGetStorageShape, tensor), Dims{99});
  int64_t offset = 0;
  aclFormat format{};
  aclDataType dtype{};
  void* address = nullptr;
  Ok(aclGetViewOffset(tensor, &offset));
  Ok(aclGetFormat(tensor, &format));
  Ok(aclGetDataType(tensor, &dtype));
  Ok(aclGetRawTensorAddr(tensor, &address));
  EXPECT_EQ(offset, 5);
  EXPECT_EQ(format, ACL_FORMAT_NCHW);
  EXPECT_EQ(dtype, ACL_INT16);
  EXPECT_EQ(address, &data);
  Ok(aclSetRawTensorAddr(tensor, &offset));
  Ok(aclGetRawTensorAddr(tensor, &address));
  EXPECT_EQ(address, &offset);
  EXPECT_TRUE(FailsWith(aclGetFormat(tensor, nullptr), ACLNN_ERR_PARAM_NULLPTR, {"aclGetFormat", "format"}));

  const Dims other{4, 5, 6};
  Ok(aclInitTensor(tensor, other.data(), 3, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr));
  EXPECT_EQ(aclInitTensor(tensor, nullptr, 1, ACL_FLOAT, nullptr, 0, format, nullptr, 0, nullptr),
            ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_EQ(Read(aclGetViewStrides, tensor), (Dims{30, 6, 1}));
  Ok(aclDestroyTensor(tensor));
}

TEST(TensorDescriptor, TakesEveryRankAndAnyStrideThatIsNeverUsed) {
  for (size_t rank = 0; rank <= 8; ++rank) EXPECT_TRUE(Succeeds(Use(Create(Dims(rank, 2))))) << rank;
  EXPECT_TRUE(Succeeds(Use(Create({1, 2}, {INT64_MIN, 1}))));
  EXPECT_TRUE(Succeeds(Use(Create({0, 2}, {INT64_MAX, INT64_MAX}))));
}

TEST(TensorDescriptor, IsRefusedByNameWhereItIsUsed) {
  const auto refused = [](aclTensor* tensor, const char* rule, const char* value) {
    return FailsWith(Use(tensor), ACLNN_ERR_PARAM_INVALID, {"aclnnCast: self must", rule, value});
  };
  constexpr int64_t kHuge = int64_t{1} << 32;
  EXPECT_TRUE(refused(Create(Dims(9, 1)), "rank of at most 8", "got 9"));
  EXPECT_TRUE(refused(Create({2, -3}), "negative dim", "[2, -3]"));
  EXPECT_TRUE(refused(Create({2, 3}, {-3, 1}), "negative stride", "[-3, 1]"));
  EXPECT_TRUE(refused(Create({2}, {1}, -1), "negative offset", "got -1"));
  EXPECT_TRUE(refused(Create({kHuge, kHuge}), "overflow", "4294967296"));
  EXPECT_TRUE(refused(Create({kHuge, kHuge, 0}), "overflow", "4294967296"));
  EXPECT_TRUE(refused(Create({3}, {INT64_MAX}), "overflow", "9223372036854775807"));
  EXPECT_TRUE(refused(Create({3}, {1}, INT64_MAX), "overflow", "offset 9223372036854775807"));
  EXPECT_TRUE(refused(Create({2}, {}, 0, static_cast<aclDataType>(63)), "dtype", "unknown dtype 63"));
  EXPECT_TRUE(FailsWith(Use(nullptr), ACLNN_ERR_PARAM_NULLPTR, {"self must not be null"}));
}

TEST(TensorDescriptor, StaysStaleWhileOthersComeAndGo) {
  aclTensor* stale = Create({2});
  Ok(aclDestroyTensor(stale));
  for (int i = 0; i < 1000; ++i) {
    aclTensor* fresh = Create({2});
    ASSERT_NE(fresh, stale);
    Ok(aclDestroyTensor(fresh));
  }
  EXPECT_TRUE(FailsWith(aclDestroyTensor(stale), ACLNN_ERR_PARAM_INVALID, {"tensor", "destroyed"}));
  Ok(aclDestroyTensor(nullptr));
}

TEST(TensorDescriptor, ManyCanLiveAtOnce) {
  std::vector<aclTensor*> tensors(20000);
  for (int i = 0; i < std::ssize(tensors); ++i) tensors[i] = Create({i});
  for (int i = 0; i < std::ssize(tensors); ++i) {
    ASSERT_EQ(Read(aclGetViewShape, tensors[i]), Dims{i});
    Ok(aclDestroyTensor(tensors[i]));
  }
}

TEST(ScalarDescriptor, CopiesItsValue) {
  int16_t value = -7;
  aclScalar* scalar = aclCreateScalar(&value, ACL_INT16);
  value = 0;
  EXPECT_EQ(scalar->ToInt64(), -7);
  EXPECT_EQ(aclDestroyTensor(reinterpret_cast<aclTensor*>(scalar)), ACLNN_ERR_PARAM_INVALID);
  Ok(aclDestroyScalar(scalar));
  EXPECT_EQ(aclDestroyScalar(scalar), ACLNN_ERR_PARAM_INVALID);
  EXPECT_EQ(aclCreateScalar(nullptr, ACL_FLOAT), nullptr);
  EXPECT_TRUE(Mentions(aclGetRecentErrMsg(), {"aclCreateScalar: value must not be null"}));
}

template <class Array, class T>
void CheckArray(Array* (*create)(const T*, uint64_t), aclnnStatus (*get_size)(const Array*, uint64_t*),
                aclnnStatus (*destroy)(const Array*)) {
  std::array<T, 3> values{0, 1, 1};
  Array* array = create(values.data(), 3);
  values.fill(0);
  EXPECT_TRUE(*array == (std::vector<T>{0, 1, 1}));
  uint64_t size = 0;
  Ok(get_size(array, &size));
  EXPECT_EQ(size, 3U);
  Ok(destroy(array));
  EXPECT_TRUE(FailsWith(get_size(array, &size), ACLNN_ERR_PARAM_INVALID, {"destroyed"}));

  Array* empty = create(nullptr, 0);
  Ok(get_size(empty, &size));
  EXPECT_EQ(size, 0U);
  Ok(destroy(empty));
  EXPECT_TRUE(create(nullptr, 1) == nullptr);
  EXPECT_TRUE(create(values.data(), UINT64_MAX) == nullptr);
  EXPECT_TRUE(Mentions(aclGetRecentErrMsg(), {"at most 16777216"}));
}

TEST(ArrayDescriptor, CopiesItsValues) {
  CheckArray(aclCreateIntArray, aclGetIntArraySize, aclDestroyIntArray);
  CheckArray(aclCreateFloatArray, aclGetFloatArraySize, aclDestroyFloatArray);
  CheckArray(aclCreateBoolArray, aclGetBoolArraySize, aclDestroyBoolArray);
}

TEST(ListDescriptor, DestroysItsMembersOnce) {
  aclTensor* twice = Create({1});
  const std::array<const aclTensor*, 4> tensors{twice, nullptr, twice, Create({2})};
  aclTensorList* tensor_list = aclCreateTensorList(tensors.data(), tensors.size());
  uint64_t size = 0;
  Ok(aclGetTensorListSize(tensor_list, &size));
  EXPECT_EQ(size, 4U);
  Ok(aclDestroyTensorList(tensor_list));
  EXPECT_EQ(aclDestroyTensor(tensors[3]), ACLNN_ERR_PARAM_INVALID);
  EXPECT_EQ(aclDestroyTensorList(tensor_list), ACLNN_ERR_PARAM_INVALID);

  const aclScalar* scalar = aclCreateScalar(&size, ACL_UINT64);
  aclScalarList* scalar_list = aclCreateScalarList(&scalar, 1);
  Ok(aclGetScalarListSize(scalar_list, &size));
  EXPECT_EQ(size, 1U);
  Ok(aclDestroyScalarList(scalar_list));
  EXPECT_EQ(aclDestroyScalar(scalar), ACLNN_ERR_PARAM_INVALID);
}

}  // namespace
}  // namespace foothill::testing
