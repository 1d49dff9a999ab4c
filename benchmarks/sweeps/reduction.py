"""Reductions and running totals, over each kind of axis."""

from collections.abc import Callable
from functools import partial

import torch
from case import BF16, F16, F32, Case, Shape, one_output

from sweeps import Sweep, square

# A shape of about this many elements, and the axis to reduce.
Layout = Callable[[int], tuple[Shape, int]]


def first(n: int) -> tuple[Shape, int]:
    return square(n), 0


def last(n: int) -> tuple[Shape, int]:
    return square(n), 1


def middle(n: int) -> tuple[Shape, int]:
    side = round(n ** (1 / 3))
    return (side, side, side), 1


def whole(n: int) -> tuple[Shape, int]:
    return (n,), 0


def rows_of(length: int, axis: int = 1) -> Layout:
    return lambda n: ((max(1, n // length), length), axis)


def few_rows(n: int) -> tuple[Shape, int]:
    return (4, n // 4), 0


def terms(shape: Shape, dtype: torch.dtype) -> torch.Tensor:
    return torch.rand(shape).to(dtype) if dtype.is_floating_point else torch.randint(100, shape, dtype=dtype)


def total(operator: str, pytorch: Callable[..., torch.Tensor], layout: Layout, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        shape, axis = layout(n)
        x = terms(shape, dtype)
        return one_output(operator, [x, [axis], False, dtype], partial(pytorch, x, axis, dtype=dtype))

    return make


def amax(layout: Layout, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        shape, axis = layout(n)
        x = terms(shape, dtype)
        return one_output("aclnnAmax", [x, [axis], False], partial(torch.amax, x, axis))

    return make


def argmax(layout: Layout, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        shape, axis = layout(n)
        x = terms(shape, dtype)
        return one_output("aclnnArgMax", [x, axis, False], partial(torch.argmax, x, axis))

    return make


def any_of(layout: Layout) -> Sweep:
    def make(n: int) -> Case:
        shape, axis = layout(n)
        x = torch.rand(shape) < 1 / shape[axis]
        return one_output("aclnnAny", [x, [axis], False], partial(torch.any, x, axis))

    return make


def norm(n: int) -> Case:
    x = terms(square(n), F32)
    return one_output("aclnnNorm", [x, 2, [1], False], partial(torch.linalg.vector_norm, x, 2, 1))


def cumsum(layout: Layout, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        shape, axis = layout(n)
        x = terms(shape, dtype)
        return one_output("aclnnCumsum", [x, axis, dtype], partial(torch.cumsum, x, axis))

    return make


summed = partial(total, "aclnnReduceSum", torch.sum)
mean = partial(total, "aclnnMean", torch.mean)

SWEEPS: dict[str, Sweep] = {
    "sum, all": summed(whole),
    "sum, first axis": summed(first),
    "sum, middle axis": summed(middle),
    "sum, last axis": summed(last),
    "sum, rows of 3": summed(rows_of(3)),
    "sum, rows of 64": summed(rows_of(64)),
    "sum, 3 columns": summed(rows_of(3, axis=0)),
    "sum of 4 rows": summed(few_rows),
    "sum bf16, first axis": summed(first, BF16),
    "sum i32, last axis": summed(last, torch.int32),
    "mean f16, last axis": mean(last, F16),
    "mean, rows of 49": mean(rows_of(49)),
    "amax, first axis": amax(first),
    "amax, last axis": amax(last),
    "amax i32, all": amax(whole, torch.int32),
    "any, last axis": any_of(last),
    "norm, last axis": norm,
    "argmax, all": argmax(whole),
    "argmax, first axis": argmax(first),
    "argmax f16, last axis": argmax(last, F16),
    "argmax, rows of 10": argmax(rows_of(10)),
    "cumsum, first axis": cumsum(first),
    "cumsum, last axis": cumsum(last),
    "cumsum i64, all": cumsum(whole, torch.int64),
}
