"""Elementwise operators, copies and casts."""

from collections.abc import Callable
from functools import partial

import torch
from case import BF16, F16, F32, Case, one_output

from sweeps import Sweep, normal, square

aten = torch.ops.aten
silu = vars(torch._C._nn)["silu"]  # the public function takes no `out`, and torch.ops is slower to call
Peer = Callable[..., torch.Tensor]


def unary(operator: str, pytorch: Peer, dtype: torch.dtype = F32, *, positive: bool = False) -> Sweep:
    def make(n: int) -> Case:
        x = (torch.rand(n) + 0.5).to(dtype) if positive else normal(n, dtype)
        return one_output(operator, [x], partial(pytorch, x))

    return make


def binary(operator: str, pytorch: Peer, *attributes: object, dtype: torch.dtype = F32) -> Sweep:
    def make(n: int) -> Case:
        x, y = ((torch.rand(n) * 4 + 1).to(dtype) for _ in range(2))
        return one_output(operator, [x, y, *attributes], partial(pytorch, x, y))

    return make


def add(operands: Callable[[int], tuple[torch.Tensor, torch.Tensor]]) -> Sweep:
    def make(n: int) -> Case:
        x, y = operands(n)
        return one_output("aclnnAdd", [x, y, 1], partial(torch.add, x, y))

    return make


def copy(source: Callable[[int], torch.Tensor], dtype: torch.dtype | None = None) -> Sweep:
    def make(n: int) -> Case:
        x = source(n)
        out = torch.zeros(x.shape, dtype=dtype or x.dtype)
        return Case("aclnnInplaceCopy", [out, x], [out], partial(out.copy_, x))

    return make


def times_scalar(n: int, dtype: torch.dtype = F32) -> Case:
    x = normal(n, dtype)
    return one_output("aclnnMuls", [x, 1.5], partial(torch.mul, x, 1.5))


def add_in_place(n: int) -> Case:
    x, y = normal(n), normal(n)
    return Case("aclnnInplaceAdd", [x, y, 1], [x], partial(x.add_, y))


def where(n: int) -> Case:
    condition, x, y = torch.rand(n) < 0.5, normal(n), normal(n)
    return one_output("aclnnSWhere", [condition, x, y], partial(torch.where, condition, x, y))


def clamp(n: int) -> Case:
    x = normal(n)
    return one_output("aclnnClamp", [x, -1.0, 1.0], partial(torch.clamp, x, -1.0, 1.0))


def fill(n: int) -> Case:
    x = torch.zeros(n)
    return Case("aclnnInplaceFillScalar", [x, 1.5], [x], partial(x.fill_, 1.5))


def silu_backward(n: int) -> Case:
    gradient, x = normal(n), normal(n)
    out = torch.zeros(n)
    pytorch = partial(aten.silu_backward.grad_input, gradient, x, grad_input=out)
    return Case("aclnnSiluBackward", [gradient, x, out], [out], pytorch, tolerance=1e-5)


def logical_and(n: int) -> Case:
    x, y = torch.rand(n) < 0.5, torch.rand(n) < 0.5
    return one_output("aclnnLogicalAnd", [x, y], partial(torch.logical_and, x, y))


SWEEPS: dict[str, Sweep] = {
    "Add f32": binary("aclnnAdd", torch.add, 1),
    "Add bf16": binary("aclnnAdd", torch.add, 1, dtype=BF16),
    "Add i8": binary("aclnnAdd", torch.add, 1, dtype=torch.int8),
    "Add i64": binary("aclnnAdd", torch.add, 1, dtype=torch.int64),
    "Add in place": add_in_place,
    "Add a row": add(lambda n: (normal(square(n)), normal(square(n)[1]))),
    "Add a column": add(lambda n: (normal(square(n)), normal((square(n)[0], 1)))),
    "Add a row of 3": add(lambda n: (normal((n // 3, 3)), normal(3))),
    "Add transposed": add(lambda n: (normal(square(n)), normal(square(n)).T)),
    "Add f32 to f16": add(lambda n: (normal(n), normal(n, F16))),
    "Muls f32": times_scalar,
    "Muls f16": partial(times_scalar, dtype=F16),
    "Div f32": binary("aclnnDiv", torch.div),
    "Maximum f16": binary("aclnnMaximum", torch.maximum, dtype=F16),
    "Pow f32": binary("aclnnPowTensorTensor", torch.pow),
    "LtTensor f32": binary("aclnnLtTensor", torch.lt),
    "LogicalAnd": logical_and,
    "SWhere f32": where,
    "Clamp f32": clamp,
    "Relu f32": unary("aclnnRelu", partial(torch.clamp_min, min=0)),
    "Relu f16": unary("aclnnRelu", partial(torch.clamp_min, min=0), F16),
    "Sqrt f32": unary("aclnnSqrt", torch.sqrt, positive=True),
    "Exp f32": unary("aclnnExp", torch.exp),
    "Exp f64": unary("aclnnExp", torch.exp, torch.float64),
    "Log f32": unary("aclnnLog", torch.log, positive=True),
    "Sin f32": unary("aclnnSin", torch.sin),
    "Tanh f32": unary("aclnnTanh", torch.tanh),
    "Erf f32": unary("aclnnErf", torch.erf),
    "Sigmoid f32": unary("aclnnSigmoid", torch.sigmoid),
    "Silu bf16": unary("aclnnSilu", silu, BF16),
    "SiluBackward f32": silu_backward,
    "fill f32": fill,
    "copy f32": copy(normal),
    "copy every other": copy(lambda n: normal(2 * n)[::2]),
    "copy transposed f32": copy(lambda n: normal(square(n)).T),
    "copy transposed f16": copy(lambda n: normal(square(n), F16).T),
    "copy HWC to CHW": copy(lambda n: normal((n // 3, 3)).T),
    "cast f32 to f16": copy(normal, F16),
    "cast f32 to i32": copy(normal, torch.int32),
    "cast i64 to f32": copy(torch.arange, F32),
    "cast u8 to f32": copy(lambda n: torch.arange(n).to(torch.uint8), F32),
}
