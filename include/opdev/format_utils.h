// Facts about formats. C++17.
#pragma once

#include "opdev/common_types.h"

namespace op {

constexpr aclFormat ToAclFormat(Format format) { return static_cast<aclFormat>(format); }
constexpr Format ToOpFormat(aclFormat format) { return static_cast<Format>(format); }

/// Whether elements are stored in the device's blocks, which strides do not describe.
bool IsPrivateFormat(Format format) noexcept;

/// "NCHW", or "unknown format 99".
ge::AscendString ToString(Format format);

}  // namespace op
