#include <algorithm>
#include <cmath>
#include <numeric>

#include "aclnnop/aclnn_avgpool2d.h"
#include "aclnnop/aclnn_max_pool.h"
#include "tests/operators/harness/record.h"
#include "tests/operators/records/window.h"

namespace foothill::testing {
namespace {

using Axis = RandomAxis;

constexpr int64_t kMost = INT32_MAX;

struct RandomPool {
  RandomPool(Random& random, WindowKinds kinds)
      : shape(random.Shape(3, 4)),
        leading(shape.begin(), shape.end() - 2),
        window(random, {shape.end() - 2, shape.end()}, kinds),
        ceil_mode(random.Flip()),
        input(random.Input(window.Each(&Axis::size, leading), -100, 100)) {
    for (Axis& axis : window.axes) {
      const bool ragged = (axis.size + axis.before + axis.after - axis.Span()) % axis.stride != 0;
      if (ceil_mode && ragged) ++axis.positions;
      if (ceil_mode && axis.Source(axis.positions - 1, 0) >= axis.size) --axis.positions;
    }
  }

  /// The output whose elements are `reduce(the window's elements in the image, position)`.
  template <class Reduce>
  Argument Output(const Reduce& reduce) const {
    const int64_t size = window.Count(&Axis::size);
    const int64_t positions = window.Count(&Axis::positions);
    const int64_t taps = window.Count(&Axis::taps);
    Values out(CountOf(leading) * positions);
    Values elements;
    for (int64_t i = 0; i < std::ssize(out); ++i) {
      elements.clear();
      for (int64_t tap = 0; tap < taps; ++tap) {
        const int64_t source = window.Source(i % positions, tap);
        if (source >= 0) elements.push_back(input.values[i / positions * size + source]);
      }
      out[i] = reduce(elements, i % positions);
    }
    return Out(window.Each(&Axis::positions, leading), out);
  }

  Dims shape;
  Dims leading;
  RandomWindow window;
  bool ceil_mode;
  Argument input;
};

Call RandomMaxPool(Random& random) {
  // Only a dilated window can miss the image, and what it then gives integers is left to a sample.
  const RandomPool pool(
      random, {.dilated = op::kFloats.Contains(random.dtype()), .lopsided = true, .pool = true, .most_taps = 3});
  const RandomWindow& window = pool.window;
  Argument out = pool.Output([](const Values& elements, int64_t /*position*/) {
    return elements.empty() ? -HUGE_VAL : std::ranges::max(elements);
  });
  return {pool.input,
          Ints(window.Each(&Axis::taps)),
          Ints(window.Each(&Axis::stride)),
          0,
          Ints(window.Each(&Axis::after, window.Each(&Axis::before))),
          Ints(window.Each(&Axis::dilation)),
          pool.ceil_mode,
          out};
}

Call RandomAvgPool(Random& random) {
  const RandomPool pool(random, {.dilated = false, .pool = true, .most_taps = 3});
  const RandomWindow& window = pool.window;
  const bool count_padding = random.Flip();
  const int64_t divisor = random.Pick({0, 0, 0, 5, -3});
  Argument out = pool.Output([&](const Values& elements, int64_t position) {
    const auto padded = [](const Axis& axis, int64_t at) {
      return std::min(axis.taps, axis.size + axis.after - axis.Source(at, 0));
    };
    const int64_t width = window.axes[1].positions;
    const int64_t count = count_padding
                              ? padded(window.axes[0], position / width) * padded(window.axes[1], position % width)
                              : std::ssize(elements);
    return std::accumulate(elements.begin(), elements.end(), 0.0) / static_cast<double>(divisor != 0 ? divisor : count);
  });
  return {pool.input,
          Ints(window.Each(&Axis::taps)),
          Ints(window.Each(&Axis::stride)),
          Ints(window.Each(&Axis::before)),
          pool.ceil_mode,
          count_padding,
          divisor,
          0,
          out};
}

const Argument kNine = In({1, 3, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9});

const Register kMaxPool({
    .api = FOOTHILL_API(aclnnMaxPool),
    .parameters = "self kernelShape strides autoPad pads dilations ceilMode out",
    .dtypes = op::kFloats | op::kIntegers | op::DtypeSet{ACL_UINT16},
    .tolerance = {},
    .samples =
        {
            {kNine, Ints({2, 2}), Ints({1, 1}), 0, Ints({0, 0, 0, 0}), Ints({1, 1}), 0, Out({1, 2, 2}, {5, 6, 8, 9})},
            {kNine, Ints({2}), Ints({}), 0, Ints({}), Ints({}), 1, Out({1, 2, 2}, {5, 6, 8, 9})},
            {kNine, Ints({2}), Ints({2}), 0, Ints({1, 0, 0, 0}), Ints({1, 1, 1, 1}), 0, Out({1, 2, 1}, {2, 8})},
            // A third window would start in the padding.
            {kNine, Ints({2}), Ints({2}), 0, Ints({1}), Ints({1}), 1, Out({1, 2, 2}, {1, 3, 7, 9})},
            {kNine, Ints({kMost}), Ints({kMost}), 0, Ints({kMost / 2}), Ints({1}), 0, Out({1, 1, 1}, {9})},
            {op::kFloats,
             {In({1, 1, 6}, {NAN, 1, 2, NAN, -INFINITY, -INFINITY}), Ints({1, 2}), Ints({}), 0, Ints({}), Ints({}), 0,
              Out({1, 1, 3}, {NAN, NAN, -INFINITY})}},
            {{ACL_INT8},
             {In({1, 1, 1}, {5}), Ints({1, 2}), Ints({1}), 0, Ints({0, 1}), Ints({2}), 0, Out({1, 1, 1}, {-128})}},
            {In({0, 1, 2, 2}), Ints({2}), Ints({}), 0, Ints({}), Ints({}), 0, Out({0, 1, 1, 1})},
        },
    .generate = RandomMaxPool,
    .refusals =
        {
            {"self", In({3, 3}), "self must have a rank from 3 to 4"},
            {"self", In({1, 0, 3}), "self must have no spatial dim of 0, got [1, 0, 3]"},
            {"kernelShape", Ints({}), "kernelShape must have length 1 or 2, got 0"},
            {"kernelShape", Ints({4}), "self must hold a window of 4 along axis 1, got 3 with padding"},
            {"kernelShape", Ints({INT64_MAX}), "kernelShape must hold values from 1 to 2147483647"},
            {"strides", Ints({1, 0}), "strides must hold values from 1 to 2147483647, got 0"},
            {"autoPad", 1, "autoPad must be 0, got 1"},
            {"pads", Ints({0, 0, 0}), "pads must have length 0 or 1 or 2 or 4, got 3"},
            {"pads", Ints({0, 0, 0, -1}), "pads must hold values from 0 to 2147483647, got -1"},
            {"pads", Ints({2}), "pads must be at most half of the window, 2, got 2"},
            {"dilations", Ints({1, 1, 2, 2}), "dilations must be all 1 at length 4"},
            {"out", Out({1, 1, 1}), "out must have shape [1, 2, 2], got [1, 1, 1]"},
            {"out", Out({1, 2, 2}).As(ACL_INT8), "out must have the dtype of self"},
        },
    .aliases = {},
});

const Register kAvgPool2d({
    .api = FOOTHILL_API(aclnnAvgPool2d),
    .parameters = "self kernelSize strides paddings ceilMode countIncludePad divisorOverride cubeMathType out",
    .dtypes = op::kFloats,
    .tolerance = {.ulps = 8, .scale = 100},  // sums of up to 9 terms of up to 100
    .samples =
        {
            {kNine, Ints({2, 2}), Ints({1, 1}), Ints({0, 0}), false, true, 0, 0, Out({1, 2, 2}, {3, 4, 6, 7})},
            {kNine, Ints({2}), Ints({}), Ints({1}), false, true, 0, 0, Out({1, 2, 2}, {0.25, 1.25, 2.75, 7})},
            {kNine, Ints({2}), Ints({}), Ints({1}), false, false, 0, 0, Out({1, 2, 2}, {1, 2.5, 5.5, 7})},
            {kNine, Ints({2}), Ints({}), Ints({0}), true, true, 0, 0, Out({1, 2, 2}, {3, 4.5, 7.5, 9})},
            {kNine, Ints({3}), Ints({}), Ints({0}), false, true, 5, 1, Out({1, 1, 1}, {9})},
            {kNine, Ints({kMost}), Ints({kMost}), Ints({kMost / 2}), false, false, 0, 0, Out({1, 1, 1}, {5})},
            {In({0, 1, 2, 2}), Ints({2}), Ints({}), Ints({0}), false, true, 0, 0, Out({0, 1, 1, 1})},
        },
    .generate = RandomAvgPool,
    .refusals =
        {
            {"self", In({1, 1, 1, 3, 3}), "self must have a rank from 3 to 4"},
            {"kernelSize", Ints({0}), "kernelSize must hold values from 1 to 2147483647, got 0"},
            {"paddings", Ints({0, 0, 0, 0}), "paddings must have length 1 or 2, got 4"},
            {"paddings", Ints({0, 2}), "paddings must be at most half of the window, 2, got 2"},
            {"cubeMathType", 9, "cubeMathType must be from 0 to 4, got 9"},
            {"out", Out({2, 2}), "out must have shape [1, 2, 2], got [2, 2]"},
        },
    .aliases = {},
});

}  // namespace
}  // namespace foothill::testing
