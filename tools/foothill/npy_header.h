// The header of NumPy's .npy format, versions 1 to 3.
#pragma once

#include <string_view>

#include "tools/foothill/byte_source.h"
#include "tools/foothill/layout.h"

namespace foothill::command {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// Reads in order, and no further than the header. Throws BadInput.
Layout ReadNpyHeader(ByteSource& source);

}  // namespace foothill::command
