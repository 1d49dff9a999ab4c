import math

import torch
from harness.dtypes import ALL_FLOATS, FLOATS, INDICES, wide
from harness.table import Out, case


@case("Tci", (torch.int16, torch.uint16, torch.int32, torch.uint32, torch.int64, *FLOATS))
def tci(d):
    shape, start, descending = d.shape(), d.scalar(within=(-30000, 30000)), d.chance()
    steps = torch.arange(math.prod(shape)).reshape(shape)
    return [start, descending, Out(wide(start) + (-steps if descending else steps), d.dtype)]


@case("Arange", INDICES + ALL_FLOATS)
def arange(d):
    unit = 1 / 8 if d.dtype.is_floating_point else 1  # in which the count is exact
    start, step = d.randint(-500, 500) * unit, d.choice((-1, 1)) * d.randint(1, 20)
    end = start + (d.randint(1, 3000) if step > 0 else -d.randint(1, 3000)) * unit
    return [start, end, step * unit, Out(torch.arange(start, end, step * unit, dtype=torch.float64), d.dtype)]
