// Element sizes and half-precision conversion.
#include "opdev/data_type.h"
#include "acl/acl.h"
#include "foothill/float16.h"

size_t aclDataTypeSize(aclDataType dataType) { return op::SizeOf(dataType); }

float aclFloat16ToFloat(aclFloat16 value) { return static_cast<float>(foothill::Float16::FromBits(value)); }

aclFloat16 aclFloatToFloat16(float value) { return foothill::Float16(value).bits; }
