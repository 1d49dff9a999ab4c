#include "op_kernel/convolution/im2col.h"

#include <array>
#include <cstddef>

#include "opdev/data_type.h"

namespace foothill::kernel {

void Im2col(const Im2colTiling& tiling, const void* input, void* output) {
  static constexpr std::array<int64_t, 2> kZero{};
  const int64_t size = op::SizeOf(tiling.input.dtype);
  const ImageIndex& strides = tiling.output_strides;
  Sweep(tiling.window, tiling.input).ForEachTile([&](const Box& box) {
    ForEachIndex({{}, tiling.window.Each(&WindowAxis::taps)}, [&](const ImageIndex& tap) {
      auto* to =
          static_cast<std::byte*>(output) + (OffsetOf(box.first, strides) + OffsetOf(tap, tiling.tap_strides)) * size;
      const Overlap overlap = tiling.window.OverlapOf(box, tap, tiling.input.strides);
      if (overlap.extent != box.extent) CopyBox(to, strides, kZero.data(), {}, box.extent, size);
      if (overlap.IsEmpty()) return;
      CopyBox(to + OffsetOf(overlap.first, strides) * size, strides,
              static_cast<const std::byte*>(input) + overlap.source * size, overlap.steps, overlap.extent, size);
    });
  });
}

}  // namespace foothill::kernel
