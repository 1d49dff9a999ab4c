// Argument checks in the vendor's style. One that fails sets the recent error, in the words of opdev/op_check.h, and
// runs its last argument, which is a statement such as `return false`. A null tensor fails every check. C++17.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "opdev/data_type_utils.h"
#include "opdev/op_log.h"
#include "opdev/shape_utils.h"

namespace op::checks {

/// A tensor or a scalar, and the expression that named it.
template <class Descriptor>
struct Named {
  const char* name;
  const Descriptor* value;
};
template <class Descriptor>
Named(const char*, const Descriptor*) -> Named<Descriptor>;
using Tensor = Named<aclTensor>;

bool NotNull(const char* name, const void* pointer) noexcept;
bool HasResults(const char* function, const uint64_t* workspaceSize, aclOpExecutor* const* executor) noexcept;
bool DtypeIn(const char* name, DataType dtype, DtypeSet allowed) noexcept;
bool SameDtype(Tensor tensor, Tensor model) noexcept;
bool Castable(DataType result, DataType wanted) noexcept;
bool RankWithin(Tensor tensor, int64_t least, int64_t most) noexcept;
bool HasShape(Tensor tensor, const Shape& shape) noexcept;
bool SameShape(Tensor tensor, Tensor model) noexcept;
bool Broadcasts(Tensor a, Tensor b, Shape* result = nullptr) noexcept;

template <class Descriptor, class List = std::initializer_list<DataType>>
bool HasDtype(Named<Descriptor> argument, const List& dtypes) noexcept {
  return NotNull(argument.name, argument.value) &&
         DtypeIn(argument.name, argument.value->GetDataType(), ToDtypeSet(dtypes));
}

}  // namespace op::checks

#define FOOTHILL_REQUIRE(check, leave) OP_CHECK(::op::checks::check, , leave)

#define OP_CHECK_NULL(pointer, leave) FOOTHILL_REQUIRE(NotNull(#pointer, pointer), leave)

#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, dtypes, leave) \
  FOOTHILL_REQUIRE(HasDtype(::op::checks::Named{#tensor, tensor}, dtypes), leave)
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, dtype, leave) \
  FOOTHILL_REQUIRE(HasDtype(::op::checks::Named{#tensor, tensor}, {dtype}), leave)
#define OP_CHECK_DTYPE_NOT_SAME(a, b, leave) FOOTHILL_REQUIRE(SameDtype({#a, a}, {#b, b}), leave)
#define OP_CHECK_RESULT_DTYPE_CAST_FAILED(result, wanted, leave) FOOTHILL_REQUIRE(Castable(result, wanted), leave)

#define OP_CHECK_MAX_DIM(tensor, rank, leave) FOOTHILL_REQUIRE(RankWithin({#tensor, tensor}, 0, rank), leave)
#define OP_CHECK_MIN_DIM(tensor, rank, leave) \
  FOOTHILL_REQUIRE(RankWithin({#tensor, tensor}, rank, ::op::kMaxRank), leave)
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, leave) FOOTHILL_REQUIRE(RankWithin({#tensor, tensor}, rank, rank), leave)

#define OP_CHECK_SHAPE_NOT_EQUAL(a, b, leave) FOOTHILL_REQUIRE(SameShape({#a, a}, {#b, b}), leave)
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, leave) \
  FOOTHILL_REQUIRE(HasShape({#tensor, tensor}, shape), leave)
#define OP_CHECK_BROADCAST(a, b, leave) FOOTHILL_REQUIRE(Broadcasts({#a, a}, {#b, b}), leave)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(a, b, shape, leave) \
  FOOTHILL_REQUIRE(Broadcasts({#a, a}, {#b, b}, &(shape)), leave)

/// Returns ACLNN_ERR_PARAM_NULLPTR unless phase 1 has somewhere to put its results.
#define OP_CHECK_COMM_INPUT(workspaceSize, executor) \
  FOOTHILL_REQUIRE(HasResults(__func__, workspaceSize, executor), return ACLNN_ERR_PARAM_NULLPTR)
