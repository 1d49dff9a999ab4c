// Facts about data types: names, sizes, sets and promotion. C++17.
#pragma once

#include <complex>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "acl/acl_base.h"
#include "foothill/float16.h"

namespace op {

/// Bits per element; 0 for an unknown type and for ACL_STRING.
constexpr int BitsOf(aclDataType dtype) {
  switch (dtype) {
    case ACL_UINT1: return 1;
    case ACL_INT4:
    case ACL_FLOAT4_E2M1:
    case ACL_FLOAT4_E1M2: return 4;
    case ACL_FLOAT6_E3M2:
    case ACL_FLOAT6_E2M3: return 6;
    case ACL_BOOL:
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_HIFLOAT8:
    case ACL_FLOAT8_E5M2:
    case ACL_FLOAT8_E4M3FN:
    case ACL_FLOAT8_E8M0: return 8;
    case ACL_INT16:
    case ACL_UINT16:
    case ACL_FLOAT16:
    case ACL_BF16: return 16;
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_FLOAT:
    case ACL_COMPLEX32: return 32;
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_DOUBLE:
    case ACL_COMPLEX64: return 64;
    case ACL_COMPLEX128: return 128;
    default: return 0;
  }
}

/// Bytes per element, rounded up.
constexpr int64_t SizeOf(aclDataType dtype) { return (BitsOf(dtype) + 7) / 8; }

/// The dtype that stores the C++ type T.
template <class T>
inline constexpr aclDataType kDtypeOf = ACL_DT_UNDEFINED;
template <>
inline constexpr aclDataType kDtypeOf<bool> = ACL_BOOL;
template <>
inline constexpr aclDataType kDtypeOf<int8_t> = ACL_INT8;
template <>
inline constexpr aclDataType kDtypeOf<uint8_t> = ACL_UINT8;
template <>
inline constexpr aclDataType kDtypeOf<int16_t> = ACL_INT16;
template <>
inline constexpr aclDataType kDtypeOf<uint16_t> = ACL_UINT16;
template <>
inline constexpr aclDataType kDtypeOf<int32_t> = ACL_INT32;
template <>
inline constexpr aclDataType kDtypeOf<uint32_t> = ACL_UINT32;
template <>
inline constexpr aclDataType kDtypeOf<int64_t> = ACL_INT64;
template <>
inline constexpr aclDataType kDtypeOf<uint64_t> = ACL_UINT64;
template <>
inline constexpr aclDataType kDtypeOf<foothill::Float16> = ACL_FLOAT16;
template <>
inline constexpr aclDataType kDtypeOf<foothill::BFloat16> = ACL_BF16;
template <>
inline constexpr aclDataType kDtypeOf<float> = ACL_FLOAT;
template <>
inline constexpr aclDataType kDtypeOf<double> = ACL_DOUBLE;
template <>
inline constexpr aclDataType kDtypeOf<std::complex<float>> = ACL_COMPLEX64;
template <>
inline constexpr aclDataType kDtypeOf<std::complex<double>> = ACL_COMPLEX128;

class DtypeSet {
 public:
  constexpr DtypeSet(std::initializer_list<aclDataType> dtypes) {
    for (const aclDataType dtype : dtypes) bits_ |= Bit(dtype);
  }

  constexpr bool Contains(aclDataType dtype) const { return (bits_ & Bit(dtype)) != 0; }

  friend constexpr DtypeSet operator|(DtypeSet a, DtypeSet b) {
    a.bits_ |= b.bits_;
    return a;
  }

  friend constexpr DtypeSet operator&(DtypeSet a, DtypeSet b) {
    a.bits_ &= b.bits_;
    return a;
  }

 private:
  static constexpr uint64_t Bit(aclDataType dtype) {
    return static_cast<unsigned>(dtype) < 64 ? uint64_t{1} << dtype : 0;
  }

  uint64_t bits_ = 0;
};

inline constexpr DtypeSet kBool{ACL_BOOL};
inline constexpr DtypeSet kIntegers{ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64};
inline constexpr DtypeSet kWideUnsigned{ACL_UINT16, ACL_UINT32, ACL_UINT64};
inline constexpr DtypeSet kAllIntegers = kIntegers | kWideUnsigned;
inline constexpr DtypeSet kFloats{ACL_FLOAT16, ACL_BF16, ACL_FLOAT};
inline constexpr DtypeSet kAllFloats = kFloats | DtypeSet{ACL_DOUBLE};
inline constexpr DtypeSet kComplex{ACL_COMPLEX64, ACL_COMPLEX128};

/// The types that take part in promotion, without and with the complex ones.
inline constexpr DtypeSet kReals = kBool | kIntegers | kAllFloats;
inline constexpr DtypeSet kNumbers = kReals | kComplex;

/// Every type that kernels can read, write and convert.
inline constexpr DtypeSet kAllDtypes = kNumbers | kWideUnsigned;

/// "FLOAT16", or "unknown dtype 99".
std::string ToString(aclDataType dtype);

/// "INT32, INT64 or FLOAT".
std::string ToString(DtypeSet dtypes);

/// The type in which two tensors combine, or ACL_DT_UNDEFINED if they cannot.
aclDataType PromoteType(aclDataType a, aclDataType b);

/// The same for a tensor and a scalar, which counts only when it is of a higher kind (bool, integer, float, complex).
/// The one exception is a DOUBLE scalar, which widens COMPLEX64.
aclDataType PromoteScalarType(aclDataType tensor, aclDataType scalar);

/// Whether a result may be stored as `to`: anything but non-bool to bool, and complex to integer.
constexpr bool CanCast(aclDataType from, aclDataType to) {
  if (to == ACL_BOOL) return from == ACL_BOOL;
  return !kComplex.Contains(from) || !kAllIntegers.Contains(to);
}

}  // namespace op
