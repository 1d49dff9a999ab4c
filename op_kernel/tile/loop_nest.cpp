#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

std::string LoopNest::Describe() const {
  op::Shape extents;
  op::Shape tiles;
  for (int level = rank - 1; level >= 0; --level) {
    if (level > 0 && loops[level].extent == 1) continue;
    extents.push_back(loops[level].extent);
    tiles.push_back(loops[level].tile);
  }
  return op::ToString(extents) + " in tiles of " + op::ToString(tiles);
}

}  // namespace foothill::kernel
