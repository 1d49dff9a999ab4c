#include "tools/foothill/dtype.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/strip.h>

#include <cstring>
#include <limits>
#include <utility>

#include "foothill/float16.h"
#include "tools/foothill/bad_input.h"

namespace foothill::command {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

constexpr Dtype kDtypes[] = {
    {"float16", "f16", "f2", ACL_FLOAT16, 2},    {"bfloat16", "bf16", nullptr, ACL_BF16, 2},
    {"float32", "f32", "f4", ACL_FLOAT, 4},      {"float64", "f64", "f8", ACL_DOUBLE, 8},
    {"int8", "i8", "i1", ACL_INT8, 1},           {"int16", "i16", "i2", ACL_INT16, 2},
    {"int32", "i32", "i4", ACL_INT32, 4},        {"int64", "i64", "i8", ACL_INT64, 8},
    {"uint8", "u8", "u1", ACL_UINT8, 1},         {"uint16", "u16", "u2", ACL_UINT16, 2},
    {"uint32", "u32", "u4", ACL_UINT32, 4},      {"uint64", "u64", "u8", ACL_UINT64, 8},
    {"complex64", "c64", "c8", ACL_FLOAT, 4, 2}, {"complex128", "c128", "c16", ACL_DOUBLE, 8, 2},
    {"bool", "bool", "b1", ACL_BOOL, 1},
};

// "int" and "long" are left out, as their sizes differ between languages.
constexpr std::pair<const char*, const char*> kSynonyms[] = {
    {"half", "float16"},   {"fp16", "float16"}, {"float", "float32"},    {"single", "float32"},     {"fp32", "float32"},
    {"double", "float64"}, {"fp64", "float64"}, {"cfloat", "complex64"}, {"cdouble", "complex128"},
};

std::string PlainName(const std::string& name) {
  const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
  absl::string_view plain = absl::StripSuffix(lower, "_t");
  for (const char* prefix : {"np.", "numpy.", "torch.", "acl_", "dt_"}) plain = absl::StripPrefix(plain, prefix);
  for (const auto& [synonym, standard] : kSynonyms) {
    if (plain == synonym) return standard;
  }
  return std::string(plain);
}

[[noreturn]] void RefuseCode(const std::string& code) {
  throw BadInput(
      "the dtype must be bool, an integer of 8 to 64 bits, or a float or complex type with parts of 16 to 64 bits, got "
      "'",
      absl::CHexEscape(code), "'");
}

template <class Stored, class Through = Stored, class Wide>
void Convert(const std::byte* values, std::span<Wide> out) {
  for (size_t i = 0; i < out.size(); ++i) {
    Stored value;
    std::memcpy(&value, values + i * sizeof value, sizeof value);
    out[i] = static_cast<Wide>(static_cast<Through>(value));
  }
}

}  // namespace

const Dtype& DtypeNamed(const std::string& name) {
  const std::string plain = PlainName(name);
  std::string names;
  for (const Dtype& dtype : kDtypes) {
    if (plain == dtype.name || plain == dtype.alias) return dtype;
    absl::StrAppend(&names, dtype.name, ", ");
  }
  throw BadInput("--dtype must be one of ", names, "got '", name, "'");
}

const Dtype* NpyDtype(const std::string& code) {
  if (code == "V2") return nullptr;
  for (const Dtype& dtype : kDtypes) {
    if (dtype.code != nullptr && code == dtype.code) return &dtype;
  }
  if (code.starts_with('O')) throw BadInput("holds pickled Python objects; save an array of numbers");
  RefuseCode(code);
}

const Dtype& SafetensorsDtype(const std::string& code) {
  for (const Dtype& dtype : kDtypes) {
    if (code == absl::AsciiStrToUpper(dtype.alias)) return dtype;
  }
  RefuseCode(code);
}

template <class Wide>
void Widen(const Dtype& dtype, const std::byte* values, std::span<Wide> out) {
  switch (dtype.part) {
    case ACL_FLOAT16: return Convert<Float16, float>(values, out);
    case ACL_BF16: return Convert<BFloat16, float>(values, out);
    case ACL_FLOAT: return Convert<float>(values, out);
    case ACL_DOUBLE: return Convert<double>(values, out);
    case ACL_INT8: return Convert<int8_t>(values, out);
    case ACL_INT16: return Convert<int16_t>(values, out);
    case ACL_INT32: return Convert<int32_t>(values, out);
    case ACL_INT64: return Convert<int64_t>(values, out);
    case ACL_UINT8: return Convert<uint8_t>(values, out);
    case ACL_UINT16: return Convert<uint16_t>(values, out);
    case ACL_UINT32: return Convert<uint32_t>(values, out);
    case ACL_UINT64: return Convert<uint64_t>(values, out);
    default: return Convert<uint8_t, bool>(values, out);
  }
}

template void Widen(const Dtype&, const std::byte*, std::span<double>);
template void Widen(const Dtype&, const std::byte*, std::span<long double>);

}  // namespace foothill::command
