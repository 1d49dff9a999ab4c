// The driver of operators that make several passes over each row, such as norms and softmax. It owns strides,
// conversion, long rows and threads; an operator brings the mathematics of one row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "acl/acl_base.h"
#include "op_kernel/simd/dispatch.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

/// A run of a row's elements, dense and of the loop's storage type in each operand.
struct RowPiece {
  std::array<std::byte*, kMaxLoopOperands> data;
  int64_t start;  // within the row
  int64_t count;
};

/// The row that a loop is called for. Sets of operands are bit masks.
class RowSource {
 public:
  /// Makes `piece` the run `index` of these operands. A row of one piece is always open.
  virtual void Open(int64_t index, unsigned operands) = 0;

  /// Stores the outputs among them.
  virtual void Close(unsigned operands) = 0;

  /// The row's value of a coefficient.
  virtual float Get(int operand) const = 0;

  /// Stores one of the row's statistics, unless that operand is absent.
  virtual void Set(int operand, const void* value, aclDataType dtype) = 0;

  RowPiece piece{};
  int64_t pieces;
  int64_t length;
  double parameter;
  void* kept;     // room for a value of the compute type for each element; null if the row is too long for that
  int64_t ahead;  // bytes from the first input's row to the one that comes next, if it is worth prefetching
  bool stream;    // whether outputs should go past the cache

 protected:
  ~RowSource() = default;
};

struct RowLoop {
  void (*run)(RowSource& row);
  aclDataType storage;
};

struct RowOp {
  const char* name;
  Dispatch<RowLoop(aclDataType common)> loop_for;
  int64_t work;  // for each element, beyond moving it; see aclOpExecutor::AddWork
  bool keeps;    // whether the loop uses RowSource::kept
};

/// The operands are the inputs, which end with the coefficients, then the outputs, then the statistics.
struct RowTiling {
  const RowOp* op;
  double parameter;
  aclDataType common;  // of the inputs and outputs
  int inputs;
  unsigned coefficients;  // the inputs that have one value for each row
  std::array<aclDataType, kMaxLoopOperands> dtypes;
  LoopNest rows;     // of every operand; a tile is a block of rows, and only one if a row has several pieces
  LoopNest columns;  // of the inputs and outputs; a tile is a piece

  std::string Describe() const;
};

void Rows(const RowTiling& tiling, void* a, void* b, void* c, void* d, void* e, void* f);

}  // namespace foothill::kernel
