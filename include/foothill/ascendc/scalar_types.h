// The element types of kernels. C++17.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/float16.h"
#include "opdev/data_type.h"

namespace foothill::ascendc {

/// A 16-bit float that converts implicitly, as the device's built-in ones do. Arithmetic on it is done in float.
template <int MantissaBits>
struct DeviceFloat {
  SmallFloat<MantissaBits> value;

  DeviceFloat() = default;

  template <class T, class = std::enable_if_t<std::is_convertible_v<T, double>>>
  DeviceFloat(T number) : value(static_cast<double>(number)) {}  // NOLINT(google-explicit-constructor)

  operator float() const { return static_cast<float>(value); }  // NOLINT(google-explicit-constructor)

  DeviceFloat operator-() const { return -static_cast<float>(value); }
  DeviceFloat& operator+=(float other) { return *this = *this + other; }
  DeviceFloat& operator-=(float other) { return *this = *this - other; }
  DeviceFloat& operator*=(float other) { return *this = *this * other; }
  DeviceFloat& operator/=(float other) { return *this = *this / other; }
};

// language.h makes these global. The library's own sources cannot, as <arm_neon.h> has a bfloat16_t too.
using half = DeviceFloat<10>;
using bfloat16_t = DeviceFloat<7>;

/// Tensors hold two to a byte, the first in the low half.
struct int4b_t {
  int8_t storage;
};

template <class T>
inline constexpr aclDataType kDtypeOf = op::kDtypeOf<T>;
template <>
inline constexpr aclDataType kDtypeOf<half> = ACL_FLOAT16;
template <>
inline constexpr aclDataType kDtypeOf<bfloat16_t> = ACL_BF16;
template <>
inline constexpr aclDataType kDtypeOf<int4b_t> = ACL_INT4;

template <class T>
constexpr uint64_t BytesOf(uint64_t count) {
  return std::is_same_v<T, int4b_t> ? count / 2 : count * sizeof(T);
}

template <class T>
constexpr uint64_t CountOf(uint64_t bytes) {
  return std::is_same_v<T, int4b_t> ? bytes * 2 : bytes / sizeof(T);
}

/// T, for a parameter that takes no part in deduction and so converts its argument.
template <class T>
using Exactly = std::enable_if_t<true, T>;

}  // namespace foothill::ascendc

namespace AscendC {
using foothill::ascendc::bfloat16_t;
using foothill::ascendc::half;
using foothill::ascendc::int4b_t;
}  // namespace AscendC
