"""A module for each family. Its SWEEPS maps a name to a function from a number of elements to a case of that size."""

import math
from collections.abc import Callable

import torch
from case import F32, Case

Sweep = Callable[[int], Case]


def square(elements: int) -> tuple[int, int]:
    """Odd sides, so that every row has a tail."""
    side = math.isqrt(elements) | 1
    return side, side


def normal(shape: int | tuple[int, ...], dtype: torch.dtype = F32) -> torch.Tensor:
    return torch.randn(shape).to(dtype)
