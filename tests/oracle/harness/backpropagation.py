"""Reference gradients."""

import torch
from harness.dtypes import inexact


def backpropagate(function, upstream, *arguments):
    """Autograd's gradient of `function` for each argument, in 64 bits. `upstream` broadcasts to the result."""
    leaves = [inexact(argument).detach().clone().requires_grad_() for argument in arguments]
    result = function(*leaves)
    return torch.autograd.grad(result, leaves, inexact(upstream).expand_as(result))
