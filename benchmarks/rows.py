"""The rows of the benchmark table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from case import BF16, F16, F32, Case, Shape, tolerance_of
from torch.nn import functional


@dataclass(frozen=True)
class Row:
    name: str
    shape: Shape
    make: Callable[[Shape], Case]


def precision_compare(shape: Shape) -> Case:
    golden, out = torch.randn(shape), torch.tensor(1, dtype=torch.uint32)
    real = golden.clone()
    return Case(
        "aclnnPrecisionCompare",
        [golden, real, out],
        [out],
        lambda: torch.equal(golden, real),
        lambda ours, equal: (ours[0].item() == 0, equal),
    )


def precision_report(shape: Shape) -> Case:
    golden, counts, errors = torch.randn(shape), torch.ones(4, dtype=torch.int64), torch.ones(3, dtype=torch.float64)
    real = golden * (1 + 1e-6 * torch.rand(shape))
    return Case(
        "aclnnPrecisionReport",
        [golden, real, 1e-5, 1e-8, counts, errors],
        [counts, errors],
        lambda: torch.allclose(real, golden, rtol=1e-5, atol=1e-8),
        lambda ours, close: (ours[0][0].item() == 0, close),
    )


def batch_norm_bsh(shape: Shape) -> Case:
    """PyTorch scales by column and we by row, so the scale is the same everywhere."""
    x, out, mean, variance = torch.randn(shape), torch.zeros(shape), torch.zeros(shape[1:]), torch.zeros(shape[1:])
    rows, columns = x.flatten(1).shape
    weight, bias = torch.full([columns], 1.5), torch.full([columns], 0.25)
    results = (out.flatten(1), mean.flatten(), variance.flatten())
    return Case(
        "aclnnBatchNormBsh",
        [x, torch.full([rows], 1.5), torch.full([rows], 0.25), 1e-5, out, mean, variance],
        [out, mean, variance],
        lambda: torch.native_batch_norm(x.flatten(1), weight, bias, None, None, True, 0.0, 1e-5, out=results)[:2],
        lambda ours, theirs: ((ours[0].flatten(1), ours[1].flatten()), theirs),
        tolerance=1e-5,
    )


def tci(shape: Shape) -> Case:
    out = torch.zeros(shape, dtype=torch.int32)
    return Case("aclnnTci", [0, False, out], [out], lambda: torch.arange(out.numel(), out=out))


def cast_round(shape: Shape) -> Case:
    x, out = torch.randn(shape), torch.zeros(shape, dtype=torch.bfloat16)
    return Case("aclnnCastRound", [x, 0, out], [out], lambda: out.copy_(x))


def transposed_copy(shape: Shape) -> Case:
    x, out = torch.randn(shape[::-1]).T, torch.zeros(shape)
    return Case("aclnnInplaceCopy", [out, x], [out], lambda: out.copy_(x))


def add(shape: Shape, dtype: torch.dtype = torch.float32, row: bool = False) -> Case:
    x, y = torch.randn(shape).to(dtype), torch.randn(shape[-1:] if row else shape).to(dtype)
    out = torch.zeros_like(x)
    return Case("aclnnAdd", [x, y, 1, out], [out], lambda: torch.add(x, y, out=out))


def reduce_sum(shape: Shape, axis: int) -> Case:
    x = torch.rand(shape)
    out = torch.zeros_like(x.select(axis, 0))
    arguments = [x, [axis], False, x.dtype, out]
    return Case("aclnnReduceSum", arguments, [out], lambda: torch.sum(x, axis, out=out), tolerance=1e-5)


def activation(operator: str, pytorch: Callable[..., object], dtype: torch.dtype, shape: Shape) -> Case:
    x, out = torch.randn(shape).to(dtype), torch.zeros(shape, dtype=dtype)
    return Case(operator, [x, out], [out], lambda: pytorch(x, out=out), tolerance=tolerance_of(dtype))


def softmax(dtype: torch.dtype, shape: Shape) -> Case:
    x, out = torch.randn(shape).to(dtype), torch.zeros(shape, dtype=dtype)
    pytorch = partial(torch.softmax, x, -1, out=out)
    return Case("aclnnSoftmax", [x, -1, out], [out], pytorch, tolerance=tolerance_of(dtype))


def layer_norm(dtype: torch.dtype, shape: Shape) -> Case:
    x, out = torch.randn(shape).to(dtype), torch.zeros(shape, dtype=dtype)
    weight, bias = torch.rand(shape[-1]).to(dtype), torch.rand(shape[-1]).to(dtype)
    arguments = [x, shape[-1:], weight, bias, 1e-5, out, None, None]
    pytorch = partial(functional.layer_norm, x, shape[-1:], weight, bias, 1e-5)
    return Case("aclnnLayerNorm", arguments, [out], pytorch, tolerance=tolerance_of(dtype))


def rms_norm(dtype: torch.dtype, shape: Shape) -> Case:
    x, out = torch.randn(shape).to(dtype), torch.zeros(shape, dtype=dtype)
    weight, rstd = torch.rand(shape[-1]).to(dtype), torch.zeros(shape[0], 1)
    pytorch = partial(functional.rms_norm, x, shape[-1:], weight, 1e-5)
    return Case("aclnnRmsNorm", [x, weight, 1e-5, out, rstd], [out, rstd], pytorch, tolerance=tolerance_of(dtype))


def matmul(dtype: torch.dtype, shape: Shape, transposed: bool = False) -> Case:
    m, k, n = shape
    a, out = (torch.randn(m, k) / k**0.5).to(dtype), torch.zeros(m, n, dtype=dtype)
    b = torch.randn(n, k).to(dtype).T if transposed else torch.randn(k, n).to(dtype)
    pytorch = partial(torch.matmul, a, b, out=out)
    return Case("aclnnMatmul", [a, b, out, 0], [out], pytorch, tolerance=tolerance_of(dtype), flops=2 * m * k * n)


def convolution(shape: Shape) -> Case:
    channels = shape[1]
    x, weight, out = torch.randn(shape), torch.randn(channels, channels, 3, 3) / (3 * channels**0.5), torch.zeros(shape)
    arguments = [x, weight, None, [1, 1], [1, 1], [1, 1], False, [0, 0], 1, out, 0]
    pytorch = partial(functional.conv2d, x, weight, padding=1)
    return Case("aclnnConvolution", arguments, [out], pytorch, tolerance=1e-5, flops=2 * 9 * channels * out.numel())


def attention(shape: Shape) -> Case:
    """The operator has no f32 form, and PyTorch is fastest in f32, so each side gets its own."""
    heads, length, width = shape
    query, key, value, out = (torch.randn(1, *shape).half() for _ in range(4))
    attributes = [heads, width**-0.5, 2**31 - 1, 2**31 - 1, "BNSD", heads, 0, 0, 0, 0, False, 0, 0]
    return Case(
        "aclnnFusedInferAttentionScoreV2",
        [query, [key], [value], *[None] * 21, *attributes, out, None],
        [out],
        partial(functional.scaled_dot_product_attention, query.float(), key.float(), value.float()),
        lambda ours, theirs: (ours[0].float(), theirs),
        tolerance=tolerance_of(torch.float16),
        flops=4 * length * out.numel(),
    )


def sort(shape: Shape) -> Case:
    x, values, indices = torch.randn(shape), torch.zeros(shape), torch.zeros(shape, dtype=torch.int64)
    return Case(
        "aclnnSort",
        [x, True, -1, False, values, indices],
        [values, indices],
        partial(torch.sort, x, stable=True, out=(values, indices)),
        lambda ours, theirs: (tuple(ours), theirs),
    )


LONG = (1 << 24,)
SQUARE = (4096, 4096)
CUBE = (1024, 1024, 1024)

ROWS = [
    Row("PrecisionCompare f32", LONG, precision_compare),
    Row("PrecisionReport f32", LONG, precision_report),
    Row("BatchNormBsh f32", (256, 128, 512), batch_norm_bsh),
    Row("Tci i32", LONG, tci),
    Row("CastRound f32 to bf16", LONG, cast_round),
    Row("transposed copy f32", SQUARE, transposed_copy),
    Row("Add f32", LONG, add),
    Row("Add f16", LONG, partial(add, dtype=F16)),
    Row("Add f32, broadcast row", SQUARE, partial(add, row=True)),
    Row("Exp f32", LONG, partial(activation, "aclnnExp", torch.exp, F32)),
    Row("Gelu f32", LONG, partial(activation, "aclnnGelu", partial(torch.ops.aten.gelu.out, approximate="tanh"), F32)),
    Row("Silu f32", LONG, partial(activation, "aclnnSilu", torch.ops.aten.silu.out, F32)),
    Row("Silu f16", LONG, partial(activation, "aclnnSilu", torch.ops.aten.silu.out, F16)),
    Row("ReduceSum f32, first axis", SQUARE, partial(reduce_sum, axis=0)),
    Row("ReduceSum f32, last axis", SQUARE, partial(reduce_sum, axis=-1)),
    Row("Softmax f32", SQUARE, partial(softmax, F32)),
    Row("Softmax f16", SQUARE, partial(softmax, F16)),
    Row("LayerNorm f32", SQUARE, partial(layer_norm, F32)),
    Row("LayerNorm bf16", SQUARE, partial(layer_norm, BF16)),
    Row("RmsNorm f32", SQUARE, partial(rms_norm, F32)),
    Row("RmsNorm f16", SQUARE, partial(rms_norm, F16)),
    Row("Matmul f32", CUBE, partial(matmul, F32)),
    Row("Matmul f16", CUBE, partial(matmul, F16)),
    Row("Matmul bf16", CUBE, partial(matmul, BF16)),
    Row("Matmul f32, row times W.T", (1, *SQUARE), partial(matmul, F32, transposed=True)),
    Row("Matmul f16, row times W.T", (1, *SQUARE), partial(matmul, F16, transposed=True)),
    Row("Convolution f32, 3x3", (8, 64, 56, 56), convolution),
    Row("attention f16 (PyTorch f32)", (8, 512, 64), attention),
    Row("Sort f32 with indices", (1 << 20,), sort),
]

SIZES: dict[str, Callable[[Shape], Shape]] = {
    "full": lambda shape: shape,
    "cached": lambda shape: tuple(max(1, round(extent / 64 ** (1 / len(shape)))) for extent in shape),
    "ragged": lambda shape: tuple(max(1, extent - 3) for extent in shape),
}
