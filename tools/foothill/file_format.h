// Telling the formats of files apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/foothill/byte_source.h"

namespace foothill::command {

enum class Format : uint8_t { kRaw, kNpy, kNpz, kSafetensors };

/// Goes by the extension, in any case.
std::optional<Format> FormatOfName(const std::string& name);

/// Goes by the signature first, as numpy.load does. Throws BadInput for a format that cannot be read.
Format FormatOfFile(const std::string& name, ByteSource& file);

}  // namespace foothill::command
