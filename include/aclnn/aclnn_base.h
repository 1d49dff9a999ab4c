// What every operator header needs: descriptors, executors and status codes.
#pragma once

#include "acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Optional: operators need no set-up. Fails on a bad FOOTHILL_* setting; `configPath` is ignored.
ACLNN_API aclnnStatus aclnnInit(const char* configPath);
ACLNN_API aclnnStatus aclnnFinalize(void);

#ifdef __cplusplus
}
#endif
