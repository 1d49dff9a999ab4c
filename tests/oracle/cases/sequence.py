import math

import torch
from harness.dtypes import FLOATS, wide
from harness.table import Out, case


@case("Tci", (torch.int16, torch.uint16, torch.int32, torch.uint32, torch.int64, *FLOATS))
def tci(d):
    shape, start, descending = d.shape(), d.scalar(within=(-30000, 30000)), d.chance()
    steps = torch.arange(math.prod(shape)).reshape(shape)
    return [start, descending, Out(wide(start) + (-steps if descending else steps), d.dtype)]
