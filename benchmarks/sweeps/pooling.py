"""Pools and their gradients."""

from functools import partial

import torch
from case import F16, F32, Case, one_output
from torch.nn import functional

from sweeps import Sweep, normal

aten = torch.ops.aten


def images(n: int, side: int, dtype: torch.dtype = F32) -> torch.Tensor:
    """Up to 64 channels; the planes shrink where a single one would be too large."""
    side = min(side, int(n**0.5))
    planes = n // side**2
    channels = min(64, planes)
    return normal((planes // channels, channels, side, side), dtype)


def window(size: int, stride: int) -> list[list[int]]:
    """Size, stride and padding."""
    return [[size] * 2, [stride] * 2, [(size - 1) // 2] * 2]


def max_pool(side: int, size: int, stride: int, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        x, (sizes, strides, padding) = images(n, side, dtype), window(size, stride)
        pytorch = partial(aten.max_pool2d, x, sizes, strides, padding)
        return one_output("aclnnMaxPool", [x, sizes, strides, 0, padding, [1, 1], 0], pytorch, takes_out=False)

    return make


def max_pool_with_indices(n: int) -> Case:
    inputs = [images(n, 112), *window(3, 2), [1, 1], False]
    pytorch = partial(aten.max_pool2d_with_indices, *inputs)
    outputs = [torch.zeros_like(result) for result in pytorch()]
    return Case("aclnnMaxPool2dWithIndices", [*inputs, *outputs], outputs, pytorch, lambda a, b: (tuple(a), b))


def max_pool_gradient(n: int) -> Case:
    x, attributes = images(n, 112), [*window(3, 2), [1, 1], False]
    y, indices = aten.max_pool2d_with_indices(x, *attributes)
    pytorch = partial(aten.max_pool2d_with_indices_backward, y, x, *attributes, indices)
    return one_output("aclnnMaxPool2dWithIndicesBackward", [y, x, indices, *attributes], pytorch, takes_out=False)


def average_pool(side: int, size: int, stride: int, *, gradient: bool = False) -> Sweep:
    def make(n: int) -> Case:
        inputs = [images(n, side), *window(size, stride), False, True]
        if not gradient:
            return one_output("aclnnAvgPool2d", [*inputs, 0, 0], partial(aten.avg_pool2d, *inputs), takes_out=False)
        inputs.insert(0, aten.avg_pool2d(*inputs))
        pytorch = partial(aten.avg_pool2d_backward, *inputs, None)
        return one_output("aclnnAvgPool2dBackward", [*inputs, 0, 0], pytorch, takes_out=False)

    return make


def adaptive_pool(side: int, pooled: int, *, gradient: bool = False) -> Sweep:
    def make(n: int) -> Case:
        x = images(n, side)
        pytorch = partial(functional.adaptive_avg_pool2d, x, pooled)
        if not gradient:
            return one_output("aclnnAdaptiveAvgPool2d", [x, [pooled] * 2], pytorch, takes_out=False)
        g = pytorch()
        backward = partial(aten._adaptive_avg_pool2d_backward, g, x)
        return one_output("aclnnAdaptiveAvgPool2dBackward", [g, x], backward, takes_out=False)

    return make


SWEEPS: dict[str, Sweep] = {
    "max 3x3, stride 2": max_pool(112, 3, 2),
    "max f16 2x2, stride 2": max_pool(28, 2, 2, F16),
    "max 5x5, stride 1": max_pool(20, 5, 1),
    "max with indices": max_pool_with_indices,
    "max gradient": max_pool_gradient,
    "average 2x2, stride 2": average_pool(56, 2, 2),
    "average 3x3, stride 1": average_pool(35, 3, 1),
    "average gradient": average_pool(56, 2, 2, gradient=True),
    "adaptive, 7x7 to 1x1": adaptive_pool(7, 1),
    "adaptive, 56x56 to 1x1": adaptive_pool(56, 1),
    "adaptive, 13x13 to 6x6": adaptive_pool(13, 6),
    "adaptive gradient, 7x7 to 1x1": adaptive_pool(7, 1, gradient=True),
}
