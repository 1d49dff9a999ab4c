"""Convolution, pooling and Im2col."""

import math

import torch
from harness.draw import SPECIALS
from harness.dtypes import ALL, FLOATS, INTEGERS, wide
from harness.table import Out, case, summing
from torch.nn import functional


def per_axis(d, least, most, rank=2):
    return [d.randint(least, most)] * rank if d.chance() else [d.randint(least, most) for _ in range(rank)]


def brief(d, values):
    """One value may stand for all axes."""
    return values[:1] if len(set(values)) == 1 and d.chance() else values


def spans(kernel, dilation):
    return [step * (size - 1) + 1 for size, step in zip(kernel, dilation, strict=True)]


def image(d, span, **options):
    leading = [d.randint(1, 3) for _ in range(d.randint(1, 2))]
    return d.tensor(leading + [side - 1 + d.size(40, empty=False) for side in span], **options)


def convolution_problem(d):
    """The input, weight and bias, the attributes from stride to groups, and the function of those three tensors."""
    rank, groups, transposed = d.randint(1, 3), d.choice((1, 1, 2, 5)), d.chance(0.4)
    kernel, stride, dilation = per_axis(d, 1, 7 - rank, rank), per_axis(d, 1, 3, rank), per_axis(d, 1, 2, rank)
    span, inputs, outputs = (
        spans(kernel, dilation),
        d.size(24 // groups, empty=False),
        d.size(24 // groups, empty=False),
    )
    padding, extra = (
        [d.randint(0, (side - 1) // 2 + (not transposed)) for side in span],
        [d.randrange(s) for s in stride],
    )
    sizes = [d.size((150, 20, 4)[rank - 1], empty=False) + (0 if transposed else side - 1) for side in span]
    x, bias = (
        d.tensor([d.randint(1, 2), groups * inputs, *sizes]),
        d.maybe(d.tensor([groups * outputs], d.mixed(FLOATS))),
    )
    weight = d.tensor(
        [*((groups * inputs, outputs) if transposed else (groups * outputs, inputs)), *kernel], d.mixed(FLOATS)
    )
    given, before = brief(d, padding), [0] * 2 * rank
    if not transposed and rank < 3 and d.chance(0.3):
        given, padding = [d.randint(0, 3) for _ in range(2 * rank)], [0] * rank
        before = given[2:] + given[:2]

    def convolve(x, weight, bias):
        added = extra if transposed else [0] * rank
        return torch.convolution(
            functional.pad(x, before), weight, bias, stride, padding, dilation, transposed, added, groups
        )

    return (x, weight, bias), [brief(d, stride), given, brief(d, dilation), transposed, extra, groups], convolve


@case("Convolution", FLOATS, weight=5)
def convolution(d):
    (x, weight, bias), attributes, convolve = convolution_problem(d)
    want, scale = (
        convolve(each(wide(x)), each(wide(weight)), bias if bias is None else each(wide(bias)))
        for each in (torch.positive, torch.abs)
    )
    ulps = summing(weight.numel() // want.shape[1], x, weight)
    return [x, weight, bias, *attributes, Out(want, d.mixed(FLOATS), ulps, scale), d.randint(0, 4)]


@case("ConvolutionBackward", FLOATS, weight=5)
def convolution_backward(d):
    (x, weight, _), attributes, convolve = convolution_problem(d)
    slope = d.tensor(convolve(wide(x), wide(weight), None).shape, d.mixed(FLOATS))
    channels = slope.shape[1]

    def gradients(each):
        leaves = [each(wide(t)).clone().requires_grad_() for t in (x, weight, torch.zeros(channels))]
        return torch.autograd.grad(convolve(*leaves), leaves, each(wide(slope)))

    places = max(slope[:, 0].numel(), x[:, 0].numel())
    ulps = summing(weight.numel() // x.shape[1], slope, weight), summing(places, slope, x), summing(places, slope)
    wanted = [d.chance(0.8) for _ in ulps]
    outs = [
        Out(want, d.mixed(FLOATS), error, scale) if flag else None
        for flag, want, error, scale in zip(wanted, gradients(torch.positive), ulps, gradients(torch.abs), strict=True)
    ]
    return [slope, x, weight, d.maybe([channels]), *attributes, wanted, d.randint(0, 4), *outs]


@case("Im2col", ALL)
def im2col(d):
    kernel, dilation, padding, stride = per_axis(d, 1, 4), per_axis(d, 1, 3), per_axis(d, 0, 3), per_axis(d, 1, 3)
    x = image(d, spans(kernel, dilation))
    # PyTorch unfolds no integers, so it unfolds positions, with 0 for the padding.
    positions = torch.arange(1, x.numel() + 1, dtype=torch.float64).view(x.shape)
    want = functional.pad(wide(x).flatten(), (1, 0))[
        functional.unfold(positions, kernel, dilation, padding, stride).long()
    ]
    return [x, *(brief(d, values) for values in (kernel, dilation, padding, stride)), Out(want, d.dtype)]


@case("AvgPool2d", FLOATS, weight=3)
def avg_pool(d):
    kernel, stride = per_axis(d, 1, 6), d.choice(([], per_axis(d, 1, 4), per_axis(d, 1, 4)))
    x, padding = image(d, kernel), [d.randint(0, side // 2) for side in kernel]
    ceil, count_padding, divisor = d.chance(), d.chance(), d.choice((0, 0, 3))
    want, scale = (
        functional.avg_pool2d(values, kernel, stride, padding, ceil, count_padding, divisor or None)
        for values in (wide(x), wide(x).abs())
    )
    out = Out(want, d.dtype, summing(math.prod(kernel)), scale)
    return [
        x,
        brief(d, kernel),
        brief(d, stride),
        brief(d, padding),
        ceil,
        count_padding,
        divisor,
        d.randint(0, 4),
        out,
    ]


@case("MaxPool", (*FLOATS, *INTEGERS, torch.uint16))
def max_pool(d):
    kernel, dilation, stride = (
        per_axis(d, 1, 5),
        per_axis(d, 1, 2),
        d.choice(([], per_axis(d, 1, 4), per_axis(d, 1, 4))),
    )
    x, padding = image(d, spans(kernel, dilation), specials=SPECIALS), [d.randint(0, side // 2) for side in kernel]
    ceil = d.randint(0, 1)
    want = functional.max_pool2d(wide(x), kernel, stride or 1, padding, dilation, bool(ceil))
    pads = d.choice((brief(d, padding), padding * 2))
    return [x, brief(d, kernel), brief(d, stride), 0, pads, brief(d, dilation), ceil, Out(want, d.dtype)]
