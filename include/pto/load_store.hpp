// Copies of a tile's valid region from and to global memory. C++17.
#pragma once

#include "foothill/ascendc/tile_access.h"
#include "pto/global_tensor.hpp"
#include "pto/tile.hpp"

namespace foothill::ascendc {

template <class TileData, class GlobalData>
constexpr void CheckCopyable() {
  static_assert(sizeof(typename TileData::DType) == sizeof(typename GlobalData::DType),
                "the tile's and the tensor's elements must have one size");
  static_assert(TileData::isRowMajor == (GlobalData::layout == pto::Layout::ND),
                "a row-major tile must go with an ND tensor, and a column-major one with DN");
}

}  // namespace foothill::ascendc

namespace pto {

template <class TileData, class GlobalData>
void TLOAD(TileData& dst, const GlobalData& src, foothill::CallSite site = {}) {
  foothill::ascendc::CheckCopyable<TileData, GlobalData>();
  foothill::ascendc::LoadTile({"TLOAD", site}, dst.region(), src.region(), TileData::PadVal == PadValue::Zero);
}

template <class TileData, class GlobalData>
void TSTORE(const GlobalData& dst, const TileData& src, foothill::CallSite site = {}) {
  static_assert(!std::is_const_v<typename GlobalData::DType>, "the tensor's elements must not be const");
  foothill::ascendc::CheckCopyable<TileData, GlobalData>();
  foothill::ascendc::StoreTile({"TSTORE", site}, dst.region(), src.region());
}

}  // namespace pto
