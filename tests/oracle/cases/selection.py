import torch
from harness.draw import SPECIALS
from harness.dtypes import ALL, ALL_FLOATS, COMPLEX, INTEGERS, NUMBERS, REALS, WIDE_UNSIGNED, cast, wide, without
from harness.table import Out, case


def near_scalars(d):
    return d.tensor(within=(-6, 6), specials=SPECIALS)


@case("Clamp", REALS)
def clamp(d):
    x, limits = near_scalars(d), [d.scalar(), d.scalar()]
    if d.chance():
        limits[d.randint(0, 1)] = None
    return [x, *limits, Out(wide(x).clamp(*map(wide, limits)), d.dtype)]


@case("ClampMin InplaceClampMax", INTEGERS + ALL_FLOATS)
def clamp_one_side(d):
    x, limit = near_scalars(d), d.scalar()
    function = torch.clamp_min if d.operator == "ClampMin" else torch.clamp_max
    return d.forms(x, limit, out=Out(function(wide(x), wide(limit)), d.dtype))


@case("InplaceThreshold", INTEGERS + ALL_FLOATS)
def threshold(d):
    x, limit, value = near_scalars(d), d.scalar(), d.scalar()
    return d.forms(x, limit, value, out=Out(torch.threshold(wide(x), limit.item(), value.item()), d.dtype))


@case("InplaceMaskedFillScalar", REALS)
def masked_fill(d):
    x, value = d.tensor(specials=SPECIALS), d.scalar(d.mixed(REALS))
    mask = d.tensor(d.broadcastable(x.shape), torch.bool)
    return d.forms(x, mask, value, out=Out(x.masked_fill(mask, cast(value, d.dtype)), d.dtype))


@case("EqTensor", ALL)
def equal(d):
    a = d.tensor(within=d.choice(((-2, 2), None)), specials=SPECIALS)
    if d.dtype in WIDE_UNSIGNED or d.chance():
        b = d.view(torch.where(d.values(a.shape, torch.bool), wide(a), wide(d.values(a.shape))).to(d.dtype))
    else:
        b = d.view(d.values(d.broadcastable(a.shape), torch.int8, (-2, 2)).to(d.mixed(NUMBERS)))
    return [a, b, Out(wide(a) == wide(b), d.choice((torch.bool, d.choice(ALL))))]


@case("GtScalar", without(ALL, *COMPLEX))
def greater(d):
    x, other = near_scalars(d), d.scalar(d.choice((d.dtype, torch.float64)))
    seen = cast(other, d.dtype) if x.is_floating_point() else other
    return [x, other, Out(x.double() > seen.double(), d.choice((torch.bool, d.choice(ALL))))]


@case("LogicalNot InplaceLogicalNot", REALS)
def logical_not(d):
    x = near_scalars(d)
    return d.forms(x, out=Out(x.logical_not(), d.choice(REALS)))
