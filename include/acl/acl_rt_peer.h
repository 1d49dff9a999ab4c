// Access between devices. All emulated devices share one address space, so copies between them work with or without
// these calls, which only check their arguments.
#pragma once

#include "acl_base_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Stores 1 for any two devices that exist, even the same one twice.
ACL_FUNC_VISIBILITY aclError aclrtDeviceCanAccessPeer(int32_t* canAccessPeer, int32_t deviceId, int32_t peerDeviceId);

/// May be repeated, and may name the current device. `flags` must be 0.
ACL_FUNC_VISIBILITY aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags);
ACL_FUNC_VISIBILITY aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId);

#ifdef __cplusplus
}
#endif
