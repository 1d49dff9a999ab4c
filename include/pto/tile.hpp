// A matrix of fixed capacity in a core's own memory. C++17.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/tensor.h"
#include "foothill/ascendc/tile_access.h"
#include "pto/global_tensor.hpp"

namespace pto {

/// Vec is in the unified buffer. Mat is in the cube unit's L1, and serves only as SYNCALL's scratch.
enum class TileType { Vec, Mat };

enum class BLayout { RowMajor, ColMajor };
enum class SLayout { NoneBox };
enum class PadValue { Null, Zero };

struct TileConfig {
  static constexpr int fractalABSize = 512;
};

/// Instructions touch the valid region, which is the first rows and columns.
template <TileType Location, class Element, int RowCount, int ColCount, BLayout Order = BLayout::RowMajor,
          int RowValid = RowCount, int ColValid = ColCount, SLayout Boxes = SLayout::NoneBox,
          int BoxBytes = TileConfig::fractalABSize, PadValue Pad = PadValue::Null>
class Tile {
  using CallSite = foothill::CallSite;

 public:
  using DType = Element;

  static constexpr TileType Loc = Location;
  static constexpr int Rows = RowCount;
  static constexpr int Cols = ColCount;
  static constexpr int Numel = Rows * Cols;
  static constexpr int ValidRow = RowValid;
  static constexpr int ValidCol = ColValid;
  static constexpr bool isRowMajor = Order == BLayout::RowMajor;
  static constexpr int RowStride = isRowMajor ? Cols : 1;
  static constexpr int ColStride = isRowMajor ? 1 : Rows;
  static constexpr PadValue PadVal = Pad;

  static_assert(Rows > 0 && Cols > 0, "a tile must have rows and columns");
  static_assert((isRowMajor ? Cols : Rows) * sizeof(DType) % foothill::ascendc::kBlockBytes == 0,
                "a row of a row-major tile, or a column of a column-major one, must be a multiple of 32 bytes");
  static_assert(ValidRow <= Rows && ValidCol <= Cols, "the valid region must lie in the tile");

  Tile() = default;

  /// For a tile with one DYNAMIC extent.
  explicit Tile(int64_t valid) {
    static_assert((ValidRow == DYNAMIC) != (ValidCol == DYNAMIC), "give a value for each DYNAMIC extent");
    (ValidRow == DYNAMIC ? valid_rows_ : valid_columns_) = valid;
  }

  Tile(int64_t validRow, int64_t validCol) { SetValidShape(validRow, validCol); }

  int GetValidRow() const { return static_cast<int>(valid_rows_); }
  int GetValidCol() const { return static_cast<int>(valid_columns_); }

  void SetValidRow(int64_t rows) {
    static_assert(ValidRow == DYNAMIC, "the valid rows must be DYNAMIC");
    valid_rows_ = rows;
  }

  void SetValidCol(int64_t columns) {
    static_assert(ValidCol == DYNAMIC, "the valid columns must be DYNAMIC");
    valid_columns_ = columns;
  }

  void SetValidShape(int64_t rows, int64_t columns) {
    SetValidRow(rows);
    SetValidCol(columns);
  }

  /// `offset` counts elements from the start of the tile's memory.
  DType GetValue(uint32_t offset, CallSite site = {}) const { return Elements().GetValue(offset, site); }
  void SetValue(uint32_t offset, DType value, CallSite site = {}) const { Elements().SetValue(offset, value, site); }

  /// Nothing is checked through this.
  DType* data(CallSite site = {}) const { return reinterpret_cast<DType*>(Elements().GetPhyAddr(0, site)); }

  void Place(const foothill::ascendc::Call& call, int64_t address) {
    if constexpr (Loc == TileType::Vec) {
      start_ = foothill::ascendc::PlaceLocal(call, address, kBytes);
    } else {
      foothill::ascendc::CheckMatrixAddress(call, address, kBytes);
    }
  }

  AscendC::LocalTensor<DType> Elements() const {
    static_assert(Loc == TileType::Vec, "only a Vec tile holds data");
    return {start_, kBytes};
  }

  foothill::ascendc::TileRegion region() const {
    return {Elements().pointer(), sizeof(DType), isRowMajor, Rows, Cols, valid_rows_, valid_columns_};
  }

 private:
  static constexpr int64_t kBytes = int64_t{Numel} * int64_t{sizeof(DType)};

  foothill::ascendc::LocalPointer start_;
  int64_t valid_rows_ = ValidRow;
  int64_t valid_columns_ = ValidCol;
};

/// Puts `tile` at a byte address of its memory. Tiles may overlap.
template <class TileData, class Address, class = foothill::ascendc::IfIntegers<Address>>
void TASSIGN(TileData& tile, Address address, foothill::CallSite site = {}) {
  tile.Place({"TASSIGN", site}, static_cast<int64_t>(address));
}

}  // namespace pto
