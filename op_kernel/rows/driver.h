// The driver of operators that make several passes over each row, such as norms and softmax. It owns strides,
// conversion, long rows and threads; an operator brings the mathematics of one row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "acl/acl_base.h"
#include "op_kernel/rows/traffic.h"
#include "op_kernel/simd/dispatch.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

/// A run of a row's elements, dense and of the loop's storage type in each operand.
struct RowPiece {
  std::array<std::byte*, kMaxLoopOperands> data;
  int64_t start;  // within the row
  int64_t count;
};

/// The values of a coefficient or a statistic, one for each row of a block, with room for a vector after the last.
struct RowValues {
  std::byte* data;
  aclDataType dtype;  // f32 for a coefficient; of a statistic, what the loop stored, in up to 8 bytes
};

/// The row that a loop is called for, or the group of rows abreast; see abreast.h. Sets of operands are bit masks.
class RowSource {
 public:
  /// Makes `piece` the run `index` of these operands. A row of one piece is always open.
  virtual void Open(int64_t index, unsigned operands) = 0;

  /// Stores the outputs among them.
  virtual void Close(unsigned operands) = 0;

  static constexpr int64_t kConstantRun = 64;

  RowPiece piece{};
  unsigned constants = 0;  // inputs after the first that repeat one value along a piece, and hold at most kConstantRun
  int64_t pieces = 1;
  int64_t length = 0;
  bool abreast = false;
  bool streams = false;  // outputs are whole cache lines, for the loop itself to write past the cache
  double parameter = 0;
  void* kept = nullptr;  // room for a value of the compute type for each element; null if the row is too long for that
  std::array<RowValues, kMaxLoopOperands> values{};
  int64_t row = 0;  // within the block
  Traffic traffic;

 protected:
  ~RowSource() = default;
};

struct RowLoop {
  void (*run)(RowSource& row);
  aclDataType storage;
  int64_t lanes;  // of a vector of f32
};

struct RowOp {
  const char* name;
  Dispatch<RowLoop(aclDataType common)> loop_for;
  int64_t work;  // for each element, beyond moving it; see aclOpExecutor::AddWork
  bool keeps;    // whether the loop uses RowSource::kept

  int64_t passes;     // that share the traffic; none if the loop walks its pieces itself
  int64_t short_row;  // the longest that is quicker abreast; 0 if the loop cannot take rows abreast
};

/// The operands are the inputs, which end with the coefficients, then the outputs, then the statistics.
struct RowTiling {
  static constexpr int64_t kWidestGroup = 16;  // of rows abreast, on any target

  const RowOp* op;
  double parameter;
  aclDataType common;  // of the inputs and outputs
  int inputs;
  unsigned coefficients;  // the inputs that have one value for each row
  std::array<aclDataType, kMaxLoopOperands> dtypes;
  LoopNest rows;     // of every operand; a tile is a block of rows
  LoopNest columns;  // of the inputs and outputs; a tile is a piece
  bool abreast;      // only for inputs and outputs among op::kFloats

  /// Single rows are opened a block at a time, or else a piece at a time.
  int64_t OpenRows() const { return columns[0].tile == columns.Count() ? rows[0].tile : 1; }

  std::string Describe() const;
};

void Rows(const RowTiling& tiling, void* a, void* b, void* c, void* d, void* e, void* f);

}  // namespace foothill::kernel
