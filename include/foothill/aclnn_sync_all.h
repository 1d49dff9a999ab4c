// A test of the barrier across all blocks of a launch.
#pragma once

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// In each round every participant i writes the round's number (from 1) to flags[i][0], waits at the barrier and reads
/// all flags. out[i][0] = 1 if it saw every flag in every round, else 0. The other columns of both become 0.
///
/// coreMix  launch       participants  most blocks (on Ascend910B3)
/// 0        vector only  blocks        the vector cores (40)
/// 1        cube only    blocks        the cube cores (20)
/// 2        mix 1:1      2 * blocks    the cube cores
/// 3        mix 1:2      3 * blocks    the cube cores
///
/// soft: false for the runtime's barrier; true for counters in the workspace, which need no clearing by the caller.
/// rounds: from 1 to 2^31 - 1. flags, out: INT32 [participants, 8].
ACLNN_API aclnnStatus aclnnSyncAllGetWorkspaceSize(int64_t coreMix, bool soft, int64_t blocks, int64_t rounds,
                                                   aclTensor* flags, aclTensor* out, uint64_t* workspaceSize,
                                                   aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnSyncAll(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}
#endif
