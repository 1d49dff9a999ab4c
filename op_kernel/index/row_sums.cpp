#include "op_kernel/index/row_sums.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>

#include "op_kernel/tile/convert.h"
#include "runtime/element.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

namespace foothill::kernel {
namespace {

constexpr int64_t kSumColumns = 1024;

/// Sums pieces of up to kSumColumns columns on one thread.
class PieceSummer {
 public:
  explicit PieceSummer(const SumGroupsTiling& tiling) : tiling_(tiling) {}

  /// `rows` points to the piece's first column in row 0.
  void Sum(std::byte* out, const std::byte* rows, std::span<const int64_t> members, int64_t width) const {
    if (members.empty()) {
      std::memset(out, 0, width * size_);
      return;
    }
    const auto row_of = [&](int64_t member) { return rows + member * tiling_.columns * size_; };
    if (members.size() == 1) {
      std::memcpy(out, row_of(members.front()), width * size_);
      return;
    }
    double* const sum = sum_.data();
    float* const floats = floats_.data();
    std::fill_n(sum, width, 0.0);
    for (const int64_t member : members) {
      const void* term = row_of(member);
      if (widen_ != nullptr) {
        widen_(floats, term, width);
        term = floats;
      }
      for (int64_t i = 0; i < width; ++i) sum[i] += ReadElement<float>(term, i);
    }
    if (tiling_.average) {
      for (int64_t i = 0; i < width; ++i) sum[i] /= static_cast<double>(members.size());
    }
    void* const rounded = narrow_ != nullptr ? static_cast<void*>(floats) : out;
    for (int64_t i = 0; i < width; ++i) WriteElement(rounded, i, static_cast<float>(sum[i]));
    if (narrow_ != nullptr) narrow_(out, floats, width);
  }

 private:
  const SumGroupsTiling& tiling_;
  const int64_t size_ = op::SizeOf(tiling_.dtype);
  const Converter widen_ = ConverterFor(tiling_.dtype, ACL_FLOAT);
  const Converter narrow_ = ConverterFor(ACL_FLOAT, tiling_.dtype);
  const Scratch<double> sum_{kSumColumns};
  const Scratch<float> floats_{kSumColumns};
};

}  // namespace

std::string GroupRowsTiling::Describe() const {
  return absl::StrCat(range.shape.Count(), " rows into ", range.limit, " groups");
}

// A counting sort. Each group's start moves to its end as the group is filled.
void GroupRows(const GroupRowsTiling& tiling, int64_t* order, int64_t* ends, const void* indices) {
  CheckIndices(tiling.range, indices);
  const int64_t count = tiling.range.shape.Count();
  const int64_t groups = tiling.range.limit;
  std::fill_n(ends, groups, 0);
  for (int64_t i = 0; i < count; ++i) ++ends[ReadElement<int64_t>(indices, i)];
  std::exclusive_scan(ends, ends + groups, ends, int64_t{0});
  for (int64_t i = 0; i < count; ++i) order[ends[ReadElement<int64_t>(indices, i)]++] = i;
}

std::string SumGroupsTiling::Describe() const { return absl::StrCat(groups, " groups of ", columns, " columns"); }

void SumGroups(const SumGroupsTiling& tiling, void* out, const void* rows, const int64_t* order, const int64_t* ends) {
  const int64_t size = op::SizeOf(tiling.dtype);
  const int64_t pieces = CeilDiv(tiling.columns, kSumColumns);
  const int64_t rows_per_group = ends[tiling.groups - 1] / tiling.groups;
  const int64_t grain = GrainFor(std::min(tiling.columns, kSumColumns) * (1 + rows_per_group));
  ParallelRanges(tiling.groups * pieces, grain, [&](int64_t begin, int64_t end) {
    const PieceSummer summer(tiling);
    for (int64_t piece = begin; piece < end; ++piece) {
      const int64_t group = piece / pieces;
      const int64_t column = piece % pieces * kSumColumns;
      std::span members(order + (group == 0 ? 0 : ends[group - 1]), order + ends[group]);
      if (std::cmp_equal(group, tiling.skipped)) members = {};
      summer.Sum(static_cast<std::byte*>(out) + (group * tiling.columns + column) * size,
                 static_cast<const std::byte*>(rows) + column * size, members,
                 std::min(kSumColumns, tiling.columns - column));
    }
  });
}

}  // namespace foothill::kernel
