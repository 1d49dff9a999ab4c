// The one call below AscendCL that kernel tests make.
#pragma once

#include "../acl/acl_base_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The control block that kernels are handed for the hard barrier. Foothill's barrier keeps its state elsewhere, so
/// the block is only a valid address.
ACL_FUNC_VISIBILITY int32_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len);

#ifdef __cplusplus
}
#endif
