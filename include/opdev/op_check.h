// Argument checks. Each throws ACLNN_ERR_PARAM_INVALID with "<argument> must <rule>, got <value>". C++17.
#pragma once

#include <cstdint>
#include <string>

#include "opdev/common_types.h"

namespace op {

[[noreturn]] void Refuse(const std::string& argument, const std::string& rule, const std::string& value);

void CheckDtype(const char* argument, aclDataType dtype, DtypeSet allowed);
void CheckSameDtype(const aclTensor& tensor, const aclTensor& model);

/// An attribute that names the dtype of `out` is one of `allowed`, and `out` has it.
void CheckDtypeAttribute(const char* argument, aclDataType dtype, DtypeSet allowed, const aclTensor& out);

/// `out` can take a result of type `result`; see CanCast.
void CheckCastable(aclDataType result, const aclTensor& out);

void CheckRank(const aclTensor& tensor, int rank);
void CheckRank(const aclTensor& tensor, int least, int most);
void CheckShape(const aclTensor& tensor, const Shape& shape);
void CheckSameShape(const aclTensor& tensor, const aclTensor& model);
void CheckBroadcastsTo(const aclTensor& tensor, const aclTensor& target);

void CheckRange(const char* argument, int64_t value, int64_t least, int64_t most);

/// Refuses NaN too.
void CheckNonNegative(const char* argument, double value);

/// `scalar` loses neither a fraction nor an imaginary part when it takes part in arithmetic of type `dtype`.
void CheckScalarFits(const char* argument, const aclScalar& scalar, aclDataType dtype);

/// The shape to which both broadcast.
Shape BroadcastShape(const aclTensor& a, const aclTensor& b);

/// The same for any number of tensors, among which null ones are skipped.
Shape BroadcastShape(const aclTensor* const* tensors, size_t count);

/// PromoteType, refusing a pair that has none.
aclDataType CommonDtype(const aclTensor& a, const aclTensor& b);

/// `axis` counted from the front. Negative axes count from the back, and rank 0 accepts 0 and -1.
int ResolveAxis(const char* argument, int64_t axis, int rank);

/// The same for a list, which must not name an axis twice. An empty list means every axis.
AxisSet ResolveAxes(const char* argument, const aclIntArray& axes, int rank);

}  // namespace op
