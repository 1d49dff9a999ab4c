// Dense conversion between any two of op::kAllDtypes, by the rule of ConvertElement.
#pragma once

#include <cstdint>

#include "acl/acl_base.h"

namespace foothill::kernel {

using Converter = void (*)(void* to, const void* from, int64_t count);

/// Null when the types are the same.
Converter ConverterFor(aclDataType from, aclDataType to);

/// The type in which arithmetic on `dtype` is done. There are few, so that code grows with operators plus dtypes.
constexpr aclDataType ComputeDtype(aclDataType dtype) {
  switch (dtype) {
    case ACL_BOOL:
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_INT16:
    case ACL_UINT16: return ACL_INT32;
    case ACL_UINT32: return ACL_INT64;
    case ACL_FLOAT16:
    case ACL_BF16: return ACL_FLOAT;
    default: return dtype;
  }
}

}  // namespace foothill::kernel
