"""Decides which elements of a result are wrong."""

import torch
from harness.dtypes import HALVES, cast, inexact, is_inexact, wide


def wrong_elements(got, out):
    """A mask of the elements of `got` that the Out does not allow."""
    value, rounded = wide(got), wide(cast(out.want, out.dtype))
    right = (value == rounded) | (value.isnan() & rounded.isnan())
    if out.ulps and is_inexact(out.dtype):
        error = (value - inexact(out.want)).abs()
        right |= error.isfinite() & (error <= _spacing(value, out.dtype) / 2 + _arithmetic_error(out) + out.slack)
    return ~right


def _spacing(value, dtype):
    limits = torch.finfo(dtype)
    return limits.eps * value.abs().clamp(min=limits.tiny).log2().floor().exp2()


def _arithmetic_error(out):
    dtype = out.computed_as or out.dtype
    limits = torch.finfo(torch.float32 if dtype in HALVES else dtype)
    scale = inexact(out.want).abs() if out.scale is None else out.scale
    # A complex operation is two real ones deep, and in f64 PyTorch errs as much as we do.
    ulps = out.ulps * (2 if dtype.is_complex else 1) * (2 if limits.bits == 64 else 1)
    return ulps * limits.eps * scale.double().clamp(min=limits.tiny)
