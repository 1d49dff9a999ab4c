// The macros that tell code which chip and which kind of core it is compiled for. C++17.
#pragma once

#include "foothill/ascendc/core.h"

#define __CCE_AICORE__ 220
#define __NPU_ARCH__ 2201

// foothill-cc defines these for each kind of core in turn. Without it, the code that they guard would vanish.
#if !defined(__DAV_VEC__) && !defined(__DAV_C220_VEC__) && !defined(__DAV_CUBE__) && !defined(__DAV_C220_CUBE__)
#pragma GCC poison __DAV_VEC__ __DAV_C220_VEC__ __DAV_CUBE__ __DAV_C220_CUBE__
#endif

/// For `if ASCEND_IS_AIV { ... }`. One binary serves both kinds of core, so these are not constants.
#define ASCEND_IS_AIC (::foothill::ascendc::Self().cube)
#define ASCEND_IS_AIV (!ASCEND_IS_AIC)
#define g_coreType (ASCEND_IS_AIC ? ::AscendC::AIC : ::AscendC::AIV)

namespace AscendC {

inline constexpr int32_t AIC = 1;
inline constexpr int32_t AIV = 2;

}  // namespace AscendC

// foothill-cc writes the calls of these, which may also be made outside a kernel.
namespace foothill::ascendc {

bool OnCubeCore();

/// The kernel has code for cube cores here, so it must declare its type if the launch has none of them.
void NoteCubeCode(CallSite site = {});

}  // namespace foothill::ascendc
