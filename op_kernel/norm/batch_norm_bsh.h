// Normalises each column of a dense [rows, columns] matrix. See foothill/aclnn_batch_norm_bsh.h.
#pragma once

#include <cstdint>
#include <string>

#include "acl/acl_base.h"

namespace foothill::kernel {

/// Columns are independent, and go in strips of `tile_columns`. If a strip fits one tile, x is read from memory
/// once. Otherwise its tiles are cut into `segments`, whose moments are merged in order, and x is read again.
struct BatchNormTiling {
  static constexpr int64_t kColumnUnit = 16;  // tile_columns is a multiple, so a tile holds whole packs on any target

  aclDataType dtype;
  double eps;
  int64_t rows;
  int64_t columns;
  int64_t tile_rows;
  int64_t tile_columns;
  int64_t task_columns;  // whole strips
  int64_t segments;
  bool by_column = false;  // then gamma and beta are f32, with a value for each column, and the statistics are f64

  std::string Describe() const;
};

void BatchNormBsh(const BatchNormTiling& tiling, const void* x, const void* gamma, const void* beta, void* y,
                  void* mean, void* variance);

}  // namespace foothill::kernel
