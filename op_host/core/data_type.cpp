#include "opdev/data_type.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <array>
#include <utility>
#include <vector>

namespace op {
namespace {

struct Named {
  aclDataType dtype;
  const char* name;
};

// In the order in which messages list them.
constexpr auto kNames = std::to_array<Named>({
    {ACL_BOOL, "BOOL"},
    {ACL_UINT1, "UINT1"},
    {ACL_INT4, "INT4"},
    {ACL_INT8, "INT8"},
    {ACL_UINT8, "UINT8"},
    {ACL_INT16, "INT16"},
    {ACL_UINT16, "UINT16"},
    {ACL_INT32, "INT32"},
    {ACL_UINT32, "UINT32"},
    {ACL_INT64, "INT64"},
    {ACL_UINT64, "UINT64"},
    {ACL_FLOAT16, "FLOAT16"},
    {ACL_BF16, "BFLOAT16"},
    {ACL_FLOAT, "FLOAT"},
    {ACL_DOUBLE, "DOUBLE"},
    {ACL_COMPLEX32, "COMPLEX32"},
    {ACL_COMPLEX64, "COMPLEX64"},
    {ACL_COMPLEX128, "COMPLEX128"},
    {ACL_HIFLOAT8, "HIFLOAT8"},
    {ACL_FLOAT8_E5M2, "FLOAT8_E5M2"},
    {ACL_FLOAT8_E4M3FN, "FLOAT8_E4M3FN"},
    {ACL_FLOAT8_E8M0, "FLOAT8_E8M0"},
    {ACL_FLOAT6_E3M2, "FLOAT6_E3M2"},
    {ACL_FLOAT6_E2M3, "FLOAT6_E2M3"},
    {ACL_FLOAT4_E2M1, "FLOAT4_E2M1"},
    {ACL_FLOAT4_E1M2, "FLOAT4_E1M2"},
    {ACL_STRING, "STRING"},
    {ACL_DT_UNDEFINED, "UNDEFINED"},
});

enum class Kind : uint8_t { kBoolean, kInteger, kFloat, kComplexNumber };

Kind KindOf(aclDataType dtype) {
  if (kComplex.Contains(dtype)) return Kind::kComplexNumber;
  if (kAllFloats.Contains(dtype)) return Kind::kFloat;
  return dtype == ACL_BOOL ? Kind::kBoolean : Kind::kInteger;
}

}  // namespace

std::string ToString(aclDataType dtype) {
  for (const Named& entry : kNames) {
    if (entry.dtype == dtype) return entry.name;
  }
  return absl::StrCat("unknown dtype ", dtype);
}

std::string ToString(DtypeSet dtypes) {
  std::vector<std::string> names;
  for (const Named& entry : kNames) {
    if (dtypes.Contains(entry.dtype)) names.emplace_back(entry.name);
  }
  if (names.size() < 2) return absl::StrJoin(names, "");
  return absl::StrCat(absl::StrJoin(names.begin(), names.end() - 1, ", "), " or ", names.back());
}

aclDataType PromoteType(aclDataType a, aclDataType b) {
  if (a == b) return a;
  if (!kNumbers.Contains(a) || !kNumbers.Contains(b)) return ACL_DT_UNDEFINED;
  if (std::pair(KindOf(a), BitsOf(a)) < std::pair(KindOf(b), BitsOf(b))) std::swap(a, b);
  if (a == ACL_COMPLEX64 && b == ACL_DOUBLE) return ACL_COMPLEX128;
  if (KindOf(a) != KindOf(b) || BitsOf(a) != BitsOf(b)) return a;
  return KindOf(a) == Kind::kFloat ? ACL_FLOAT : ACL_INT16;  // FLOAT16 with BFLOAT16, INT8 with UINT8
}

aclDataType PromoteScalarType(aclDataType tensor, aclDataType scalar) {
  if (tensor == ACL_COMPLEX64 && scalar == ACL_DOUBLE) return ACL_COMPLEX128;
  if (KindOf(scalar) <= KindOf(tensor)) return tensor;
  switch (KindOf(scalar)) {
    case Kind::kComplexNumber: return tensor == ACL_DOUBLE ? ACL_COMPLEX128 : ACL_COMPLEX64;
    case Kind::kFloat: return PromoteType(tensor, ACL_FLOAT);
    default: return PromoteType(tensor, scalar);
  }
}

}  // namespace op
