// Images have 64 channels and about n * n elements in all.
#include <array>

#include "aclnnop/aclnn_avgpool2d.h"
#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_convolution_backward.h"
#include "aclnnop/aclnn_im2col.h"
#include "aclnnop/aclnn_max_pool.h"
#include "benchmarks/cases/measure.h"

namespace {

foothill::testing::Tensor Image(int64_t side) { return foothill::testing::Random(ACL_FLOAT, {1, 64, side, side}); }

struct WeightOnly : foothill::testing::Descriptor<aclBoolArray> {
  static constexpr std::array kMask{false, true, false};

  WeightOnly() : Descriptor(aclCreateBoolArray(kMask.data(), kMask.size()), aclDestroyBoolArray) {}
};

}  // namespace

FOOTHILL_BENCHMARK(Convolution, aclnnConvolution, Image(n / 8), Random(ACL_FLOAT, {64, 64, 3, 3}),
                   Random(ACL_FLOAT, {64}), IntArray{1}, IntArray{1}, IntArray{1}, false, IntArray{0}, 1, Image(n / 8),
                   int8_t{0});
FOOTHILL_BENCHMARK(ConvolutionDepthwise, aclnnConvolution, Image(n / 8), Random(ACL_FLOAT, {64, 1, 3, 3}),
                   Random(ACL_FLOAT, {64}), IntArray{1}, IntArray{1}, IntArray{1}, false, IntArray{0}, 64, Image(n / 8),
                   int8_t{0});
FOOTHILL_BENCHMARK(ConvolutionTransposed, aclnnConvolution, Image(n / 16), Random(ACL_FLOAT, {64, 64, 4, 4}),
                   Random(ACL_FLOAT, {64}), IntArray{2}, IntArray{1}, IntArray{1}, true, IntArray{0}, 1,
                   Image(n / 16 * 2), int8_t{0});
FOOTHILL_BENCHMARK(ConvolutionWeightGradient, aclnnConvolutionBackward, Image(n / 8), Image(n / 8),
                   Random(ACL_FLOAT, {64, 64, 3, 3}), nullptr, IntArray{1}, IntArray{1}, IntArray{1}, false,
                   IntArray{0}, 1, WeightOnly(), int8_t{0}, nullptr, Tensor(ACL_FLOAT, {64, 64, 3, 3}), nullptr);
FOOTHILL_BENCHMARK(Im2col, aclnnIm2col, Image(n / 16), IntArray{3}, IntArray{1}, IntArray{1}, IntArray{1},
                   Tensor(ACL_FLOAT, {1, 576, (n / 16) * (n / 16)}));
FOOTHILL_BENCHMARK(MaxPool, aclnnMaxPool, Image(n / 16 * 2), IntArray{3}, IntArray{2}, 0, IntArray{1}, IntArray{1}, 0,
                   Image(n / 16));
FOOTHILL_BENCHMARK(AvgPool2d, aclnnAvgPool2d, Image(n / 16 * 2), IntArray{2}, IntArray{2}, IntArray{0}, false, true, 0,
                   int8_t{0}, Image(n / 16));
