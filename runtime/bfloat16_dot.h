// The one instruction that kernels use beyond their SIMD target.
#pragma once

namespace foothill::inline internal {

/// AVX512_BF16, or BF16 on Arm.
bool HostHasBFloat16Dot();

}  // namespace foothill::inline internal
