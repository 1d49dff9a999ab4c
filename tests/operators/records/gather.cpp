#include <algorithm>

#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_gather_v2.h"
#include "aclnnop/aclnn_index_select.h"
#include "tests/operators/harness/rearranged.h"
#include "tests/operators/harness/record.h"

namespace foothill::testing {
namespace {

Argument Table() { return In({3, 2}, {1, 2, 3, 4, 5, 0}); }
Argument Index(const Dims& shape, const Values& values = {}) { return In(shape, values).As(ACL_INT32); }

/// The output has `shape`, of which `index_rank` axes from `axis` on are those of the index.
Call GatherCall(Random& random, const Dims& shape, int64_t axis, int64_t index_rank) {
  const auto split = [&](Dims values, const std::function<int64_t(const Dims&)>& merge) {
    const auto first = values.begin() + axis;
    const int64_t merged = merge(Dims(first, first + index_rank));
    values.insert(values.erase(first, first + index_rank), merged);
    return values;
  };
  const int64_t rows = random.Int(1, 5);
  const Argument self = Distinct(random, split(shape, [&](const Dims&) { return rows; }));
  const Argument index = random.Input(Dims(shape.begin() + axis, shape.begin() + axis + index_rank), 0,
                                      static_cast<double>(rows - 1), random.Pick({ACL_INT32, ACL_INT64}));
  return {self, random.Flip() ? axis : axis - std::ssize(self.shape), index, OutBy(shape, [&](const Dims& at) {
            return At(self, split(at, [&](const Dims& inner) { return static_cast<int64_t>(At(index, inner)); }));
          })};
}

const Register kGatherV2({
    .api = FOOTHILL_API(aclnnGatherV2),
    .parameters = "self dim index out",
    .dtypes = op::kNumbers,
    .tolerance = {},
    .samples =
        {
            {Table(), 0, Index({2}, {2, 0}), Out({2, 2}, {5, 0, 1, 2})},
            {Table(), -1, Index({}, {1}), Out({3}, {2, 4, 0})},
            {Table(), 1, Index({2, 1}, {1, 0}), Out({3, 2, 1}, {2, 1, 4, 3, 0, 5})},
            {In({0, 2}), 0, Index({0}), Out({0, 2})},
        },
    .generate =
        [](Random& random) {
          const Dims shape = random.Shape();
          const int64_t axis = random.Int(0, std::ssize(shape));
          return GatherCall(random, shape, axis, random.Int(0, std::ssize(shape) - axis));
        },
    .refusals =
        {
            {"self", In({0, 2}), "self must not be empty along the indexed axis, 0, got [0, 2]"},
            {"index", In({2}), "index must have dtype INT32 or INT64"},
            {"index", Index(Dims(8, 1)), "index must have a rank from 0 to 7"},
            {"out", Out({3, 2}), "out must have shape [2, 2]"},
        },
});

const Register kIndexSelect({
    .api = FOOTHILL_API(aclnnIndexSelect),
    .parameters = "self dim index out",
    .dtypes = op::kAllDtypes,
    .tolerance = {},
    .samples =
        {
            {Table(), 0, Index({2}, {2, 2}), Out({2, 2}, {5, 0, 5, 0})},
            {Table(), 1, Index({}, {1}), Out({3, 1}, {2, 4, 0})},
            {In({}, {1}), 0, Index({1}, {0}), Out({}, {1})},
        },
    .generate =
        [](Random& random) {
          const Dims shape = random.Shape(1);
          return GatherCall(random, shape, RandomAxis(random, shape).axis, 1);
        },
    .refusals = {{"index", Index({1, 2}), "index must have a rank from 0 to 1"}, {"dim", 2, "dim must be from -2"}},
});

const Register kEmbedding({
    .api = FOOTHILL_API(aclnnEmbedding),
    .parameters = "weight indices out",
    .dtypes = op::kNumbers,
    .tolerance = {},
    .samples = {{Table(), Index({1, 2}, {2, 0}), Out({1, 2, 2}, {5, 0, 1, 2})}},
    .generate = [](Random& random) -> Call {
      const Dims shape = random.Shape(1, 4);
      const Call call = GatherCall(random, shape, 0, std::ssize(shape) - 1);
      return {call[0], call[2], call[3]};
    },
    .refusals = {{"weight", In({6}), "weight must have rank 2"}},
});

}  // namespace
}  // namespace foothill::testing
