// The vendor's names for what data_type.h knows. C++17.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>

#include "opdev/common_types.h"

namespace op {

constexpr aclDataType ToAclDataType(DataType dtype) { return static_cast<aclDataType>(dtype); }
constexpr DataType ToOpDataType(aclDataType dtype) { return static_cast<DataType>(dtype); }

/// Bytes per element, rounded up.
constexpr size_t TypeSize(DataType dtype) { return static_cast<size_t>(SizeOf(ToAclDataType(dtype))); }

constexpr bool IsFloatingType(DataType dtype) { return kAllFloats.Contains(ToAclDataType(dtype)); }
constexpr bool IsComplexType(DataType dtype) {
  return dtype == ge::DT_COMPLEX32 || kComplex.Contains(ToAclDataType(dtype));
}
constexpr bool IsIntegralType(DataType dtype, bool include_bool = false) {
  return dtype == ge::DT_BOOL ? include_bool : kAllIntegers.Contains(ToAclDataType(dtype));
}

constexpr bool CanCast(DataType from, DataType to) { return CanCast(ToAclDataType(from), ToAclDataType(to)); }

inline DataType PromoteType(DataType a, DataType b) {
  return ToOpDataType(PromoteType(ToAclDataType(a), ToAclDataType(b)));
}

/// Whether `dtype` is in `dtypes`, which is a braced list or any container.
template <class List = std::initializer_list<DataType>>
bool CheckType(DataType dtype, const List& dtypes) {
  return std::find(std::begin(dtypes), std::end(dtypes), dtype) != std::end(dtypes);
}

template <class List>
DtypeSet ToDtypeSet(const List& dtypes) {
  DtypeSet set{};
  for (const DataType dtype : dtypes) set = set | DtypeSet{ToAclDataType(dtype)};
  return set;
}

inline ge::AscendString ToString(DataType dtype) { return ge::AscendString(ToString(ToAclDataType(dtype))); }

inline ge::AscendString ToString(std::initializer_list<DataType> dtypes) {
  return ge::AscendString(ToString(ToDtypeSet(dtypes)));
}

}  // namespace op
