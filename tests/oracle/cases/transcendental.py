import torch
from harness.draw import SPECIALS
from harness.dtypes import ALL_FLOATS, BOOL, COMPLEX, FLOATS, INTEGERS, NUMBERS, inexact, is_inexact
from harness.table import Out, case


def analytic(function, *ranges, outputs=(torch.float32, torch.float64)):
    def arguments(d):
        x = d.tensor(within=d.choice(ranges), specials=SPECIALS)
        return d.forms(x, out=Out(function(inexact(x)), d.dtype if is_inexact(d.dtype) else d.choice(outputs), 4))

    return arguments


for name, arguments in {
    "Exp": analytic(torch.exp, (-4, 4), (-80, 80)),
    "Sin": analytic(torch.sin, (-4, 4), (-80, 80)),
    "Cos": analytic(torch.cos, (-4, 4), (-80, 80)),
}.items():
    case(name, NUMBERS)(arguments)
    case(f"Inplace{name}", ALL_FLOATS + COMPLEX)(arguments)

case("Sin", ALL_FLOATS)(analytic(torch.sin, (-6e4, 6e4), (-1e9, 1e9)))
case("Cos", ALL_FLOATS)(analytic(torch.cos, (-6e4, 6e4), (-1e9, 1e9)))
case("Log", NUMBERS)(analytic(torch.log, (-1, 4), (0, 6e4)))
case("Sqrt", NUMBERS)(analytic(torch.sqrt, (-1, 4), (0, 6e4)))
case("Tanh", BOOL + INTEGERS + FLOATS)(analytic(torch.tanh, (-1, 1), (-20, 20), outputs=FLOATS))
