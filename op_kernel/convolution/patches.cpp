#include "op_kernel/convolution/patches.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "op_kernel/convolution/patches.cpp"
#include <hwy/foreach_target.h>

#include "op_kernel/window/fold-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::kernel::HWY_NAMESPACE {
namespace {

static_assert(Floats::kLanes <= kPatchSlack);

void GatherPatches(const Window& window, const ImageLayout& layout, const void* image, const Box& slice,
                   const Box& positions, float* patches) {
  Box box = positions;
  box.first[kChannelAxis] = slice.first[kChannelAxis];
  box.extent[kChannelAxis] = slice.extent[kChannelAxis];
  Box taps = slice;
  taps.first[kChannelAxis] = 0;
  taps.extent[kChannelAxis] = 1;
  ImageIndex strides = kByChannel.Pack(box.extent);
  const int64_t columns = strides[kChannelAxis];
  strides[kChannelAxis] *= Volume(taps.extent);
  const AxisOrder order = kByChannel.For(box.extent);

  FillTile(patches, Volume(slice.extent) * columns, 0.0F);
  VisitDtype(FloatElements(), layout.dtype, [&]<class T>(T /*type*/) {
    ForEachIndex(taps, [&](const ImageIndex& tap) {
      FoldTap(patches, strides, order, static_cast<const T*>(image), window.OverlapOf(box, tap, layout.strides),
              [](Floats /*zero*/, Floats x, int64_t /*channel*/) { return x; });
      patches += columns;
    });
  });
}

}  // namespace
}  // namespace foothill::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::kernel {

void GatherPatches(const Window& window, const ImageLayout& layout, const void* image, const Box& slice,
                   const Box& positions, float* patches) {
  FOOTHILL_DISPATCH(GatherPatches)(window, layout, image, slice, positions, patches);
}

}  // namespace foothill::kernel
#endif
