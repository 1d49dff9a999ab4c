"""The comparison must reject what is wrong, or the table proves nothing."""

import math

import pytest
import torch
from harness.call import check_call
from harness.compare import wrong_elements
from harness.draw import Draw
from harness.dtypes import cast
from harness.table import Out


@pytest.mark.parametrize(
    ("got", "want", "dtype", "ulps", "is_wrong"),
    [
        (1 + 2**-23, 1, torch.float32, 0, True),
        (1 + 4 * 2**-23, 1, torch.float32, 4, False),
        (1 + 5 * 2**-23, 1, torch.float32, 4, True),
        (1, 1 + 2**-12, torch.float16, 4, False),
        (1 + 2**-10, 1 + 2**-12, torch.float16, 4, True),
        (math.nan, 1, torch.float32, 4, True),
        (math.inf, 1, torch.float32, 4, True),
        (1, math.inf, torch.float32, 4, True),
        (1, math.nan, torch.float32, 4, True),
        (1 - 1j, 1 + 1j, torch.complex64, 4, True),
        (2**62 + 1, 2**62, torch.int64, 4, True),
    ],
)
def test_tolerance(got, want, dtype, ulps, is_wrong):
    assert wrong_elements(torch.tensor(got, dtype=dtype), Out(torch.tensor(want), dtype, ulps)).item() == is_wrong


def test_cast_rounds_once_and_saturates():
    assert cast(torch.tensor(1 + 2**-11 + 2**-40, dtype=torch.float64), torch.float16).item() == 1 + 2**-10
    assert cast(torch.tensor([-1, 1.9, 1e30, math.nan]), torch.uint64).tolist() == [0, 1, 2**64 - 1, 0]


def test_a_wrong_result_fails(foothill):
    x = torch.tensor([1.0, -2.0])
    with pytest.raises(AssertionError, match=r"out\[1\] is 2.0, not -2.0"):
        check_call(foothill, Draw("Abs", x.dtype, seed=0), [x, Out(x, x.dtype)])
