// The header of NumPy's .npy format, versions 1 to 3.
#pragma once

#include <string_view>

#include "tools/foothill/layout.h"

namespace foothill::command {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";
inline constexpr size_t kMaxNpyHeaderBytes = size_t{1} << 17;

/// `start` is the file's first kMaxNpyHeaderBytes, or all of a shorter one. Throws BadInput.
Layout ParseNpyHeader(std::string_view start);

}  // namespace foothill::command
