#include "op_kernel/matmul/blocks.h"

#include <algorithm>
#include <atomic>

#include "op_kernel/matmul/float_exceptions.h"
#include "runtime/parallel.h"

namespace foothill::kernel {

void ForEachBlock(int64_t rows, int64_t columns, BlockLimits limits, int threads,
                  absl::FunctionRef<void(const Block&)> body) {
  if (threads == 1 && rows <= limits.most_rows && columns <= limits.most_columns) return body({0, 0, rows, columns});

  const int64_t row_units = CeilDiv(rows, limits.row_unit);
  const int64_t column_units = CeilDiv(columns, limits.column_unit);
  int64_t down = CeilDiv(rows, limits.most_rows);
  int64_t across = CeilDiv(columns, limits.most_columns);
  // Cutting columns comes first, since every block of rows reads all of its weights again.
  across = std::min(column_units, CeilDiv(RoundUp(down * across, threads), down));
  down = std::min(row_units, std::max(down, CeilDiv(threads, across)));

  const auto run = [&](int64_t task) {
    const auto edge = [](int64_t part, int64_t parts, int64_t units) {
      return part * (units / parts) + std::min(part, units % parts);
    };
    const int64_t i = task / across;
    const int64_t j = task % across;
    const int64_t row = edge(i, down, row_units) * limits.row_unit;
    const int64_t column = edge(j, across, column_units) * limits.column_unit;
    body({row, column, std::min(rows, edge(i + 1, down, row_units) * limits.row_unit) - row,
          std::min(columns, edge(j + 1, across, column_units) * limits.column_unit) - column});
  };
  if (threads == 1) {
    for (int64_t task = 0; task < down * across; ++task) run(task);
    return;
  }
  std::atomic<int> raised = 0;
  ParallelFor(down * across, [&](int64_t task) {
    if (const int own = RaisedBy(FE_OVERFLOW | FE_UNDERFLOW, [&] { run(task); })) raised |= own;
  });
  if (raised != 0) fesetexcept(raised);
}

}  // namespace foothill::kernel
