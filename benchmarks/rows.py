"""The rows of the benchmark table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import torch

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Case:
    """One computation on both sides. Each tensor is read once, or written once if it is among `outputs`."""

    operator: str
    arguments: Sequence[object]  # of phase 1
    outputs: Sequence[torch.Tensor]
    pytorch: Callable[[], object]
    # Given our outputs and what `pytorch` returned, the two values that must agree.
    comparable: Callable[[list[torch.Tensor], object], tuple[object, object]] = lambda ours, theirs: (ours[0], theirs)
    tolerance: float = 0  # relative and absolute
    flops: int = 0  # where arithmetic could be the limit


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


LONG = (1 << 24,)
SQUARE = (4096, 4096)

ROWS = [
    Row("PrecisionCompare f32", LONG, precision_compare),
    Row("PrecisionReport f32", LONG, precision_report),
    Row("BatchNormBsh f32", (256, 128, 512), batch_norm_bsh),
    Row("Tci i32", LONG, tci),
    Row("CastRound f32 to bf16", LONG, cast_round),
    Row("transposed copy f32", SQUARE, transposed_copy),
    Row("Add f32", LONG, add),
    Row("Add f16", LONG, partial(add, dtype=torch.float16)),
    Row("Add f32, broadcast row", SQUARE, partial(add, row=True)),
    Row("ReduceSum f32, first axis", SQUARE, partial(reduce_sum, axis=0)),
    Row("ReduceSum f32, last axis", SQUARE, partial(reduce_sum, axis=-1)),
]
