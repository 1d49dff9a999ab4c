"""Sets of dtypes, and conversions between them."""

import torch

BOOL = (torch.bool,)
INTEGERS = (torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64)
WIDE_UNSIGNED = (torch.uint16, torch.uint32, torch.uint64)
HALVES = (torch.float16, torch.bfloat16)
FLOATS = (*HALVES, torch.float32)
ALL_FLOATS = (*FLOATS, torch.float64)
COMPLEX = (torch.complex64, torch.complex128)
INDICES = (torch.int32, torch.int64)
REALS = BOOL + INTEGERS + ALL_FLOATS
NUMBERS = REALS + COMPLEX
ALL = NUMBERS + WIDE_UNSIGNED


def without(dtypes, *excluded):
    return tuple(dtype for dtype in dtypes if dtype not in excluded)


def is_inexact(dtype):
    return dtype.is_floating_point or dtype.is_complex


def wide(x):
    """The widest dtype of x's kind, in which references compute. UINT64 wraps, and `cast` restores it."""
    if x is None:
        return None
    return inexact(x) if is_inexact(x.dtype) else x.to(torch.int64)


def inexact(x):
    return x.to(torch.complex128 if x.is_complex() else torch.float64)


def cast(x, dtype):
    """Tensor.to, but for where aclnnCast differs on purpose: it saturates, and it rounds once."""
    if x.dtype == dtype or dtype == torch.bool or dtype.is_complex:
        return x.to(dtype)
    if x.is_complex():
        x = x.real
    if dtype in HALVES:
        return _rounded_to_odd(x.double()).to(dtype)
    if x.is_floating_point() and not dtype.is_floating_point:
        return _saturated(x.double(), dtype)
    return x.to(dtype)


def _rounded_to_odd(x):
    """An f32 from which a second rounding gives what one rounding of x would."""
    near = x.float()
    toward_zero = near.view(torch.int32) - (near.abs() > x.abs()).int()
    return (toward_zero | (near != x).int()).view(torch.float32)


def _saturated(x, dtype):
    limits = torch.iinfo(dtype)
    above = x >= float(limits.max)
    inside = x.nan_to_num(0).clamp(min=limits.min).masked_fill(above, 0).to(dtype)
    return torch.where(above, wide(torch.tensor(limits.max, dtype=dtype)), wide(inside)).to(dtype)
