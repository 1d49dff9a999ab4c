#include "op_kernel/sync/sync_all.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <atomic>

#include "runtime/block_launch.h"

namespace foothill::kernel {

std::string SyncAllTiling::Describe() const {
  return absl::StrCat(NameOf(grid.mix), ", ", grid.blocks, " blocks, ", grid.Participants(), " participants, ", rounds,
                      " rounds");
}

void SyncAll(const SyncAllTiling& tiling, int32_t* flags, int32_t* out, int32_t* counters) {
  const int participants = tiling.grid.Participants();
  for (int32_t* slots : {flags, out, counters}) {
    if (slots != nullptr) std::fill_n(slots, participants * kBarrierSlotWords, 0);
  }
  const auto first_word = [](int32_t* slots, int64_t participant) {
    return std::atomic_ref(slots[participant * kBarrierSlotWords]);
  };

  RunGrid(tiling.grid, [&](Participant& self) {
    bool saw_all = true;
    for (int32_t done = 0; done < tiling.rounds; ++done) {
      // Relaxed, so that only the barrier can make the flags visible.
      first_word(flags, self.index()).store(done + 1, std::memory_order_relaxed);
      if (counters != nullptr) {
        self.SoftBarrier(counters, tiling.grid.TeamOf(Scope::kAll));
      } else {
        self.HardBarrier();
      }
      // Another participant may be into the next round, but no further.
      for (int other = 0; other < participants; ++other) {
        const int32_t lead = first_word(flags, other).load(std::memory_order_relaxed) - (done + 1);
        saw_all &= lead == 0 || lead == 1;
      }
    }
    first_word(out, self.index()).store(saw_all ? 1 : 0, std::memory_order_relaxed);
  });
}

}  // namespace foothill::kernel
