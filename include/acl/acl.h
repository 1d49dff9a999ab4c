// The whole runtime API.
#pragma once

#include "acl_base.h"
#include "acl_base_rt.h"
#include "acl_rt.h"

#define ACL_MAJOR_VERSION 1
#define ACL_MINOR_VERSION 17
#define ACL_PATCH_VERSION 0

#ifdef __cplusplus
extern "C" {
#endif

/// Reads the FOOTHILL_* settings and fails on a bad one. `configPath` is ignored.
/// A second call before aclFinalize returns ACL_ERROR_REPEAT_INITIALIZE and changes nothing.
ACL_FUNC_VISIBILITY aclError aclInit(const char* configPath);

/// Waits for queued work and gives cached memory back to the system. aclInit may follow.
ACL_FUNC_VISIBILITY aclError aclFinalize(void);

/// The version of the interface that Foothill implements.
ACL_FUNC_VISIBILITY aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion);

/// Why the calling thread's last failed call failed. Reading clears it: without a new failure the next call returns
/// "", never null. The text stays valid until this thread's next failure.
ACL_FUNC_VISIBILITY const char* aclGetRecentErrMsg(void);

#ifdef __cplusplus
}
#endif
