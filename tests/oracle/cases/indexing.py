import torch
from harness.draw import SPECIALS
from harness.dtypes import ALL, BOOL, FLOATS, INDICES, INTEGERS, NUMBERS, WIDE_UNSIGNED, cast, wide, without
from harness.table import Out, case


def indexed(d, specials=SPECIALS):
    """A tensor, an axis of it, and that axis's size."""
    x = d.tensor([d.size(12, empty=False) for _ in range(d.randint(0, 2))] + [d.size(empty=False)], specials=specials)
    dim = d.axis(x.dim())
    return x, dim, x.shape[dim]


def index_shape(d):
    return [d.size(6) for _ in range(d.randint(0, 3))]


@case("IndexSelect", ALL)
def index_select(d):
    x, dim, size = indexed(d)
    index = d.index([d.size()], size)
    return [x, dim, index, Out(wide(x).index_select(dim, index), d.dtype)]


@case("GatherV2", NUMBERS)
def gather_v2(d):
    x, dim, size = indexed(d)
    index = d.index(index_shape(d), size)
    return [x, dim, index, Out(x[(slice(None),) * (dim % x.dim()) + (index,)], d.dtype)]


@case("Embedding", NUMBERS)
def embedding(d):
    weight = d.tensor([d.size(500, empty=False), d.size()])
    indices = d.index(index_shape(d), len(weight))
    return [weight, indices, Out(torch.embedding(weight, indices), d.dtype)]


@case("InplaceIndexCopy", without(ALL, torch.uint16))
def index_copy(d):
    x, dim, size = indexed(d)
    index, shape = d.index([d.size(size)], size), list(x.shape)
    shape[dim] = len(index)
    source = d.tensor(shape)
    # On one thread, PyTorch too lets the last of equal indices win.
    return d.forms(x, dim, index, source, out=Out(wide(x).index_copy(dim, wide(index), wide(source)), d.dtype))


@case("InplaceIndexFillTensor", BOOL + INDICES + FLOATS)
def index_fill(d):
    x, dim, size = indexed(d)
    index, value = d.values([d.size(size)], torch.int64, (-size, size - 1)), d.scalar(d.mixed(FLOATS))
    return d.forms(x, dim, index.tolist(), value, out=Out(x.index_fill(dim, index, cast(value, d.dtype)), d.dtype))


@case("Scatter InplaceScatter ScatterValue InplaceScatterValue", NUMBERS)
def scatter(d):
    x, dim, size = indexed(d, specials=())
    shape, reduce = [d.size(side) for side in x.shape], d.randint(0, 2)
    shape[dim] = d.size(8)
    index = d.index(shape, size)
    source = d.scalar() if d.operator.endswith("Value") else d.tensor([side + d.randint(0, 2) for side in shape])
    want, values = x, source if source.dim() else source.expand(shape)
    for i in range(shape[dim]):  # ours rounds each step, where one call of PyTorch's would total 16-bit floats in f32
        step = dim, wide(index).narrow(dim, i, 1).contiguous(), values.narrow(dim, i, 1)
        want = want.scatter_reduce(*step, ("sum", "prod")[reduce - 1]) if reduce else want.scatter(*step)
    ulps = shape[dim] if x.is_complex() and reduce == 2 else 0
    return d.forms(x, dim, index, source, reduce, out=Out(want, d.dtype, ulps))


@case("Argsort", INTEGERS + WIDE_UNSIGNED + FLOATS)
def argsort(d):
    x = d.tensor(d.shape(1), within=d.choice((None, (1, 3))), specials=SPECIALS)
    dim, descending = d.axis(x.dim()), d.chance()
    return [x, dim, descending, Out(x.argsort(dim=dim, descending=descending, stable=True), torch.int64)]
