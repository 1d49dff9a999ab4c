"""Softmax, the norms, their gradients, and losses."""

from collections.abc import Callable
from functools import partial

import torch
from case import BF16, F16, F32, Case, Shape, one_output, tolerance_of
from torch.nn import functional

from sweeps import Sweep, normal, square
from sweeps.reduction import Layout, first, last, middle, rows_of, whole

aten = torch.ops.aten
EPSILON = 1e-5
MEAN = 1  # a loss's reduction
ALL_GRADIENTS = [True] * 3


def first_output(operator: str, arguments: list[object], out: torch.Tensor, pytorch: Callable[[], object]) -> Case:
    """For a peer that returns a tuple. Statistics over long rows cost PyTorch some digits."""
    tolerance = max(tolerance_of(out.dtype), 1e-3)
    return Case(operator, arguments, [out], lambda: pytorch()[0], tolerance=tolerance)  # type: ignore[index]


def softmax(layout: Layout, dtype: torch.dtype = F32, *, log: bool = False) -> Sweep:
    operator, pytorch = ("aclnnLogSoftmax", torch.log_softmax) if log else ("aclnnSoftmax", torch.softmax)

    def make(n: int) -> Case:
        shape, axis = layout(n)
        x = normal(shape, dtype)
        return one_output(operator, [x, axis], partial(pytorch, x, axis))

    return make


def softmax_gradient(n: int) -> Case:
    g, y = normal(square(n)), normal(square(n)).softmax(1)
    pytorch = partial(aten._softmax_backward_data, g, y, 1, F32)
    return one_output("aclnnSoftmaxBackward", [g, y, 1], pytorch, takes_out=False)


def layer_norm(layout: Layout, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        shape, _ = layout(n)
        x, out, row = normal(shape, dtype), torch.zeros(shape, dtype=dtype), shape[-1:]
        inputs = [x, row, normal(row, dtype), normal(row, dtype), EPSILON]
        return first_output("aclnnLayerNorm", [*inputs, out, None, None], out, partial(aten.native_layer_norm, *inputs))

    return make


def layer_norm_gradient(n: int) -> Case:
    shape = square(n)
    row = shape[-1:]
    g, x, weight, bias = normal(shape), normal(shape), normal(row), normal(row)
    _, mean, rstd = aten.native_layer_norm(x, row, weight, bias, EPSILON)
    inputs = [g, x, row, mean, rstd, weight, bias, ALL_GRADIENTS]
    outputs = [torch.zeros(shape), torch.zeros(row), torch.zeros(row)]
    pytorch = partial(aten.native_layer_norm_backward, *inputs)
    return first_output("aclnnLayerNormBackward", [*inputs, *outputs], outputs[0], pytorch)


def images(n: int, side: int) -> Shape:
    """Up to 256 channels, in multiples of 4."""
    planes = max(8, n // side**2)
    channels = min(256, planes // 8 * 4)
    return planes // channels, channels, side, side


def group_norm(side: int) -> Sweep:
    def make(n: int) -> Case:
        shape = images(n, side)
        batch, channels = shape[:2]
        groups, out = channels // 4, torch.zeros(shape)
        inputs = [normal(shape), normal(channels), normal(channels), batch, channels, side**2, groups, EPSILON]
        arguments = [*inputs, out, torch.zeros(batch, groups), torch.zeros(batch, groups)]
        return first_output("aclnnGroupNorm", arguments, out, partial(aten.native_group_norm, *inputs))

    return make


def batch_norm(side: int, *, training: bool, channels_last: bool = False) -> Sweep:
    def make(n: int) -> Case:
        x = normal(images(n, side)).to(memory_format=torch.channels_last if channels_last else torch.contiguous_format)
        out, channels = torch.zeros_like(x), x.shape[1]
        inputs = [x, *(torch.rand(channels) + 0.5 for _ in range(4)), training, 0.1, EPSILON]
        arguments = [*inputs, out, torch.zeros(channels), torch.zeros(channels)]
        return first_output("aclnnBatchNorm", arguments, out, partial(aten.native_batch_norm, *inputs))

    return make


def batch_norm_gradient(n: int) -> Case:
    shape = images(n, 14)
    g, x, weight = normal(shape), normal(shape), normal(shape[1])
    _, mean, rstd = aten.native_batch_norm(x, weight, None, None, None, True, 0.1, EPSILON)
    inputs = [g, x, weight, None, None, mean, rstd, True, EPSILON, ALL_GRADIENTS]
    outputs = [torch.zeros(shape), torch.zeros(shape[1]), torch.zeros(shape[1])]
    pytorch = partial(aten.native_batch_norm_backward, *inputs)
    arguments = [g, x, weight, None, None, mean, rstd**-2 - EPSILON, True, EPSILON, ALL_GRADIENTS, *outputs]
    return first_output("aclnnBatchNormBackward", arguments, outputs[0], pytorch)


def squared_error(n: int) -> Case:
    x, target = normal(n), normal(n)
    return one_output("aclnnMseLoss", [x, target, MEAN], partial(functional.mse_loss, x, target), takes_out=False)


def cross_entropy_of_logits(n: int) -> Case:
    x, target = normal(n), torch.rand(n)
    pytorch = partial(functional.binary_cross_entropy_with_logits, x, target)
    return one_output("aclnnBinaryCrossEntropyWithLogits", [x, target, None, None, MEAN], pytorch, takes_out=False)


def log_likelihood(n: int) -> Case:
    samples, classes = n // 10, 10
    inputs = [normal((samples, classes)), torch.randint(classes, [samples]), torch.rand(classes), MEAN, -100]
    out = torch.zeros(())
    pytorch = partial(aten.nll_loss_forward, *inputs)
    return first_output("aclnnNLLLoss", [*inputs, out, torch.zeros(())], out, pytorch)


SWEEPS: dict[str, Sweep] = {
    "softmax, last axis": softmax(last),
    "softmax, first axis": softmax(first),
    "softmax, middle axis": softmax(middle),
    "softmax, rows of 3": softmax(rows_of(3)),
    "softmax bf16, rows of 64": softmax(rows_of(64), BF16),
    "softmax, one row": softmax(whole),
    "log-softmax, rows of 10": softmax(rows_of(10), log=True),
    "log-softmax f16, last axis": softmax(last, F16, log=True),
    "log-softmax, first axis": softmax(first, log=True),
    "softmax gradient": softmax_gradient,
    "layer norm, rows of 64": layer_norm(rows_of(64)),
    "layer norm bf16, rows of 768": layer_norm(rows_of(768), BF16),
    "layer norm gradient": layer_norm_gradient,
    "group norm, 2x2": group_norm(2),
    "group norm, 32x32": group_norm(32),
    "batch norm, training, 14x14": batch_norm(14, training=True),
    "batch norm, training, 7x7": batch_norm(7, training=True),
    "batch norm, training, 1x1": batch_norm(1, training=True),
    "batch norm, training, channels last": batch_norm(14, training=True, channels_last=True),
    "batch norm, inference, 7x7": batch_norm(7, training=False),
    "batch norm, inference, channels last": batch_norm(14, training=False, channels_last=True),
    "batch norm gradient": batch_norm_gradient,
    "mean squared error": squared_error,
    "cross entropy of logits": cross_entropy_of_logits,
    "log-likelihood, 10 classes": log_likelihood,
}
