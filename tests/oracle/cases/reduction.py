import math

import torch
from harness.draw import SPECIALS
from harness.dtypes import (
    ALL_FLOATS,
    BOOL,
    FLOATS,
    HALVES,
    INDICES,
    INTEGERS,
    NUMBERS,
    cast,
    inexact,
    is_inexact,
    wide,
    without,
)
from harness.table import Out, case, summing


def reduced(d, x):
    """The axes as we take them and as PyTorch does, keepdim, and the number of terms in each result."""
    dims = d.axes(x.dim())
    every = dims or list(range(x.dim()))
    return dims, every, d.chance(), math.prod(x.shape[dim] for dim in every)


def total_type(d, dtypes):
    return d.mixed([dtype for dtype in dtypes if torch.can_cast(d.dtype, dtype)])


@case("ReduceSum", NUMBERS)
def reduce_sum(d):
    dtype = total_type(d, NUMBERS)
    x = d.tensor(within=(-100, 100) if is_inexact(dtype) else None)
    dims, every, keep, count = reduced(d, x)
    terms = wide(cast(x, dtype))
    return [x, dims, keep, dtype, Out(terms.sum(every, keep), dtype, summing(count), terms.abs().sum(every, keep))]


@case("Mean", NUMBERS)
def mean(d):
    dtype = total_type(d, without(NUMBERS, *BOOL))
    x = d.tensor(within=(-100, 100))
    dims, every, keep, count = reduced(d, x)
    terms = inexact(cast(x, dtype))
    return [x, dims, keep, dtype, Out(terms.mean(every, keep), dtype, summing(count), terms.abs().mean(every, keep))]


@case("Norm", FLOATS)
def norm(d):
    p = d.choice((2.0, 2.0, 1.0, 0.0, 0.5, 3.0, -1.5, math.inf, -math.inf))
    x = d.tensor(d.shape(empty=0 <= p < math.inf), specials=(0.0,))
    dims, every, keep, count = reduced(d, x)
    want = torch.linalg.vector_norm(wide(x), p, every or None, keep)
    return [x, p, dims, keep, Out(want, d.mixed(FLOATS), 0 if math.isinf(p) else 2 * summing(count))]


@case("ArgMax", INTEGERS + ALL_FLOATS)
def argmax(d):
    x = d.tensor(d.shape(1, empty=False), within=d.choice((None, (1, 3))), specials=d.choice((SPECIALS, ())))
    dim, keep = d.axis(x.dim()), d.chance()
    return [x, dim, keep, Out(wide(x).argmax(dim, keep), d.choice(INDICES))]


@case("Cumsum", NUMBERS)
def cumsum(d):
    dtype = total_type(d, without(NUMBERS, *BOOL))
    x = d.tensor(d.shape(1), within=(-100, 100) if is_inexact(dtype) else None)
    dim, terms = d.axis(x.dim()), wide(cast(x, dtype))
    want, scale = terms.cumsum(dim), terms.abs().cumsum(dim)
    # The total is kept in f64, and reaches a 16-bit float through f32.
    slack = want.abs() * torch.finfo(torch.float32).eps / 2 if dtype in HALVES else 0
    return [x, dim, dtype, Out(want, dtype, summing(x.shape[dim]), scale, slack, computed_as=terms.dtype)]
