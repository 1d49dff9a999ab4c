// For kernels that move elements without looking at them.
#pragma once

#include <complex>
#include <cstdint>

namespace foothill::kernel {

/// Returns `visit(T{})` for a T of `size` bytes: 1, 2, 4, 8 or 16.
template <class Visitor>
auto VisitElementSize(int64_t size, const Visitor& visit) {
  switch (size) {
    case 1: return visit(uint8_t{});
    case 2: return visit(uint16_t{});
    case 4: return visit(uint32_t{});
    case 8: return visit(uint64_t{});
    default: return visit(std::complex<double>{});
  }
}

}  // namespace foothill::kernel
