#pragma once

#include <bitset>

namespace helpers {
inline int32_t CubeValue() { return static_cast<int32_t>(std::bitset<8>("10").to_ulong()); }
}  // namespace helpers
