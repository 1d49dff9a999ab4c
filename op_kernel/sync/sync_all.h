// The kernel that exercises the barrier. See foothill/aclnn_sync_all.h.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/grid.h"

namespace foothill::kernel {

struct SyncAllTiling {
  Grid grid;
  int32_t rounds;

  std::string Describe() const;
};

/// Each array has a slot of kBarrierSlotWords for each participant. Null `counters` choose the hard barrier.
void SyncAll(const SyncAllTiling& tiling, int32_t* flags, int32_t* out, int32_t* counters);

}  // namespace foothill::kernel
