// The element types that files may hold.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "acl/acl_base.h"

namespace foothill::command {

struct Dtype {
  const char* name;   // NumPy's
  const char* alias;  // the short form, which safetensors writes in capitals
  const char* code;   // in a .npy header, after the byte order; null if NumPy lacks the type
  aclDataType part;   // of the value, or of each half of a complex one
  int part_bytes;
  int parts = 1;

  int bytes() const { return part_bytes * parts; }
  bool IsFloat() const { return part == ACL_FLOAT16 || part == ACL_BF16 || part == ACL_FLOAT || part == ACL_DOUBLE; }
  bool FitsDouble() const { return part != ACL_INT64 && part != ACL_UINT64; }
};

// These throw BadInput for a type that cannot be compared.

/// Takes the spellings of NumPy, PyTorch, C and AscendCL, in any case.
const Dtype& DtypeNamed(const std::string& name);
/// Null for 2-byte values of no named type, which is how ml_dtypes saves bfloat16.
const Dtype* NpyDtype(const std::string& code);
const Dtype& SafetensorsDtype(const std::string& code);

/// Converts each part of each value. `Wide` is double, or long double, which holds every dtype exactly.
template <class Wide>
void Widen(const Dtype& dtype, const std::byte* values, std::span<Wide> out);

}  // namespace foothill::command
