// The header of the safetensors format.
#pragma once

#include <map>

#include "tools/foothill/byte_source.h"
#include "tools/foothill/layout.h"

namespace foothill::command {

struct SafetensorsEntry {
  std::string dtype;  // as written, so that one of an unknown type does not hide the others
  Dims shape;
  int64_t begin = 0;  // in the file, as is `end`
  int64_t end = 0;
};

/// The tensors by name. Their ranges cover the rest of the file exactly. Throws BadInput.
std::map<std::string, SafetensorsEntry> ReadSafetensorsHeader(ByteSource& source);

}  // namespace foothill::command
