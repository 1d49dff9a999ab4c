from functools import partial

import torch
from harness.backpropagation import backpropagate
from harness.dtypes import FLOATS, INDICES, wide
from harness.table import Out, case, summing
from torch.nn import functional

REDUCTIONS = ("none", "mean", "sum")


def pointwise(d, function, x, others, ulps):
    """The call of a loss whose terms are never negative, or of its gradient. `function` takes x and `reduction`."""
    reduction = d.randrange(3)
    loss = partial(function, reduction=REDUCTIONS[reduction])
    if d.operator.endswith("Backward"):
        g = d.tensor(() if reduction else x.shape)
        return [g, x, *others, reduction, Out(backpropagate(loss, g, x)[0], d.dtype, ulps)]
    return [x, *others, reduction, Out(loss(wide(x)), d.dtype, ulps + (summing(x.numel(), x) if reduction else 0))]


def optional_weight(d, x):
    return d.maybe(d.tensor(d.broadcastable(x.shape), within=(0, 2)))


@case("MseLoss MseLossBackward", FLOATS)
def squared_error(d):
    x = d.tensor()
    target = d.tensor(d.broadcastable(x.shape))
    return pointwise(d, partial(functional.mse_loss, target=wide(target).expand_as(x)), x, [target], 2)


@case("BinaryCrossEntropy BinaryCrossEntropyBackward", FLOATS)
def binary_cross_entropy(d):
    x = d.tensor(within=(0, 1), specials=(0.0, 1.0))
    target, weight = d.tensor(x.shape, within=(0, 1), specials=(0.0, 1.0)), optional_weight(d, x)
    function = partial(functional.binary_cross_entropy, target=wide(target), weight=wide(weight))
    return pointwise(d, function, x, [target, weight], 6)


@case("BinaryCrossEntropyWithLogits", FLOATS)
def binary_cross_entropy_with_logits(d):
    x = d.tensor(within=(-12, 12))  # further out PyTorch's own formula cancels
    target = d.tensor(x.shape, within=(0, 1), specials=(0.0, 1.0))
    weight, positive = optional_weight(d, x), optional_weight(d, x)
    function = partial(
        functional.binary_cross_entropy_with_logits, target=wide(target), weight=wide(weight), pos_weight=wide(positive)
    )
    return pointwise(d, function, x, [target, weight, positive], 8)


@case("NLLLoss NLLLossBackward", FLOATS)
def negative_log_likelihood(d):
    classes, reduction, ignored = d.size(empty=False), d.randrange(3), d.choice((-100, 0, 1))
    batch = [d.size(3000)] if d.chance(0.8) else []
    x, weight = d.tensor([*batch, classes], within=(-4, 0)), d.tensor([classes], within=(0.1, 2))
    target = d.index(batch, classes, d.choice((torch.uint8, *INDICES)))

    def forward(x):
        return torch.ops.aten.nll_loss_forward(x, target.long(), wide(weight), reduction, ignored)

    loss, total = forward(wide(x))
    if d.operator == "NLLLoss":
        ulps = summing(target.numel(), target)
        return [x, target, weight, reduction, ignored, Out(loss, d.dtype, 2 * ulps), Out(total, d.dtype, ulps)]
    g = d.tensor(loss.shape)
    (want,) = backpropagate(lambda x: forward(x)[0], g, x)
    return [g, x, target, weight, reduction, ignored, total.float(), Out(want, d.dtype, 2)]
