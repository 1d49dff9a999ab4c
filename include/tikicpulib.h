// Runs a kernel from a host program, without a stream. C++17.
#pragma once

#include <cstddef>

#include "kernel_operator.h"

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {

using ::KernelMode;

/// The cores of ICPU_RUN_KF, for kernels that do not declare theirs. MIX_MODE, the default, is the 1:2 mix.
void SetKernelMode(KernelMode mode);

/// Zeroed global memory, or null if there is not enough.
void* GmAlloc(size_t size);
void GmFree(void* pointer);

}  // namespace AscendC

namespace foothill::ascendc {

/// RunBlocks in the mode of SetKernelMode. A broken rule is printed and returned.
aclError RunBlocksInKernelMode(Invocation invocation) noexcept;

}  // namespace foothill::ascendc

/// ICPU_RUN_KF(kernel, numBlocks, args...), which gives an aclError.
#define ICPU_RUN_KF(kernel, ...) ::foothill::ascendc::RunBlocksInKernelMode(FOOTHILL_KERNEL(kernel).With(__VA_ARGS__))
