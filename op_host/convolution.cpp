#include "op_host/convolution.h"

#include <utility>

#include "op_host/window.h"
#include "op_kernel/convolution/convolution.h"
#include "op_kernel/convolution/im2col.h"

namespace l0op {

using namespace foothill;
using namespace foothill::kernel;

void Convolution(const aclTensor& input, const aclTensor& weight, const aclTensor* bias, const Window& window,
                 bool transposed, int64_t groups, const aclTensor& out, aclOpExecutor& plan) {
  const int spatial_rank = input.rank() - 2;
  ImageLayout filters = ImageLayoutOf(weight, spatial_rank);
  filters.shape[0] /= groups;
  const int64_t group_stride = filters.shape[0] * filters.strides[0];
  if (transposed) {
    std::swap(filters.shape[0], filters.shape[1]);
    std::swap(filters.strides[0], filters.strides[1]);
  }
  auto& tiling = transposed ? plan.Record<TransposedConvolution>("TransposedConvolution", input, weight, bias, out)
                            : plan.Record<kernel::Convolution>("Convolution", input, weight, bias, out);
  tiling = {.window = window,
            .input = ImageLayoutOf(input, spatial_rank),
            .weight = filters,
            .bias = bias != nullptr ? ImageLayoutOf(*bias, 0) : ImageLayout{},
            .output = ImageLayoutOf(out, spatial_rank),
            .groups = groups,
            .weight_group_stride = group_stride};
  constexpr int64_t kProductsPerElement = 4;  // in the time that it takes to stream one
  AddWindowWork(out, weight.count() / out.dim(1) / kProductsPerElement, plan);
}

void Im2col(const aclTensor& input, const Window& window, const aclTensor& out, aclOpExecutor& plan) {
  const ImageLayout matrix = ImageLayoutOf(out, 1);
  const int64_t row = matrix.strides[kChannelAxis];
  const int64_t column = matrix.strides[kWidthAxis];
  const WindowAxis& height = window[kHeightAxis];
  const WindowAxis& width = window[kWidthAxis];
  plan.Record<kernel::Im2col>("Im2col", input, out) = {
      .window = window,
      .input = ImageLayoutOf(input, 2),
      .output_strides = {matrix.strides[kBatchAxis], height.taps * width.taps * row, 0, width.positions * column,
                         column},
      .tap_strides = {0, 0, 0, width.taps * row, row}};
}

}  // namespace l0op
