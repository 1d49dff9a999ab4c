// The barrier across cores. C++17.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/scratch.h"
#include "foothill/ascendc/sync.h"
#include "pto/global_tensor.hpp"
#include "pto/tile.hpp"

namespace pto {

/// Hard uses the chip's flags, and ignores any workspace. Soft polls global memory that starts as zeros.
enum class SyncAllMode : uint8_t { Hard, Soft };

enum class SyncCoreType : uint8_t { AIVOnly, AICOnly, Mix };

}  // namespace pto

namespace foothill::ascendc {

constexpr Cores CoresOf(pto::SyncCoreType type) {
  if (type == pto::SyncCoreType::Mix) return Cores::kAll;
  return type == pto::SyncCoreType::AICOnly ? Cores::kCube : Cores::kVector;
}

template <class GlobalData>
GlobalPointer BarrierWorkspace(const GlobalData& tensor) {
  static_assert(std::is_same_v<typename GlobalData::DType, int32_t>, "the workspace must hold int32_t");
  return LocateGlobal(tensor.data());
}

/// The barrier with a slot for each participant. A vector core reads all the slots into `local`, whose size is checked
/// once `used` has been.
template <pto::SyncAllMode Mode, pto::SyncCoreType CoreType, class GlobalData>
void SlotBarrier(CallSite site, const GlobalData& slots, const LocalBuffer& local, int32_t used) {
  const Call call{"SYNCALL", site};
  if (Mode == pto::SyncAllMode::Hard) return HardBarrier(call, CoresOf(CoreType));
  SoftBarrier(call, CoresOf(CoreType), BarrierWorkspace(slots), used);
  if (CoreType == pto::SyncCoreType::AICOnly || Self().cube) return;
  const int64_t all = Self().vector_cores + (CoreType == pto::SyncCoreType::Mix ? Self().cube_cores : 0);
  SpendScratch(call, "ubWorkspace", local, (used > 0 ? used : all) * kBlockBytes);
}

}  // namespace foothill::ascendc

namespace pto {

template <SyncCoreType CoreType = SyncCoreType::AIVOnly>
void SYNCALL(foothill::CallSite site = {}) {
  foothill::ascendc::HardBarrier({"SYNCALL", site}, foothill::ascendc::CoresOf(CoreType));
}

/// With one counter, in the first element of the workspace. `usedCores` picks the first participants; 0 is all.
template <SyncAllMode Mode, SyncCoreType CoreType = SyncCoreType::AIVOnly, class GlobalData>
void SYNCALL(GlobalData& gmWorkspace, int32_t usedCores = 0, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  if (Mode == SyncAllMode::Hard) return SYNCALL<CoreType>(site);
  CountingBarrier({"SYNCALL", site}, CoresOf(CoreType), BarrierWorkspace(gmWorkspace), usedCores);
}

/// With 32 bytes for each participant, in the workspace and in the Vec tile.
template <SyncAllMode Mode, SyncCoreType CoreType = SyncCoreType::AIVOnly, class GlobalData, class TileData,
          std::enable_if_t<TileData::Loc == TileType::Vec, int> = 0>
void SYNCALL(GlobalData& gmWorkspace, TileData& ubWorkspace, int32_t usedCores = 0, foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  static_assert(CoreType == SyncCoreType::AIVOnly, "cube cores need a Mat tile");
  SlotBarrier<Mode, CoreType>(site, gmWorkspace, BufferOf(ubWorkspace.Elements()), usedCores);
}

template <SyncAllMode Mode, SyncCoreType CoreType = SyncCoreType::AICOnly, class GlobalData, class TileData,
          std::enable_if_t<TileData::Loc == TileType::Mat, int> = 0>
void SYNCALL(GlobalData& gmWorkspace, TileData& /*l1Workspace*/, int32_t usedCores = 0, foothill::CallSite site = {}) {
  static_assert(CoreType == SyncCoreType::AICOnly, "vector cores need a Vec tile");
  foothill::ascendc::SlotBarrier<Mode, CoreType>(site, gmWorkspace, {}, usedCores);
}

template <SyncAllMode Mode, SyncCoreType CoreType = SyncCoreType::Mix, class GlobalData, class UbTileData,
          class L1TileData, std::enable_if_t<L1TileData::Loc == TileType::Mat, int> = 0>
void SYNCALL(GlobalData& gmWorkspace, UbTileData& ubWorkspace, L1TileData& /*l1Workspace*/, int32_t usedCores = 0,
             foothill::CallSite site = {}) {
  using namespace foothill::ascendc;
  SlotBarrier<Mode, CoreType>(site, gmWorkspace, BufferOf(ubWorkspace.Elements()), usedCores);
}

}  // namespace pto
