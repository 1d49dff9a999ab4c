// Lists of scalars as operators' arguments.
#pragma once

#include "opdev/common_types.h"

namespace foothill::inline internal {

/// Refuses a null or stale list. Its members are for aclOpExecutor::Scalar to check.
const aclScalarList& TakeScalarList(const char* name, const aclScalarList* list);

}  // namespace foothill::inline internal
