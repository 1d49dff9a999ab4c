import torch
from harness.dtypes import COMPLEX, wide
from harness.table import Out, case, summing


@case("TriangularSolve", (torch.float32, torch.float64, *COMPLEX))
def triangular_solve(d):
    batch, m, k = [d.size(3) for _ in range(d.randint(0, 2))], d.size(), d.size(40)
    upper, transpose, unit = d.chance(), d.chance(), d.chance()
    b = d.tensor([*d.broadcastable(batch), m, k])
    # A dominant diagonal keeps the system well conditioned, so the error is that of one sum.
    a = d.view(d.values([*d.broadcastable(batch), m, m], within=(-0.3, 0.3)) / max(m, 1) + 2 * torch.eye(m))
    matrix = wide(a).mT if transpose else wide(a)
    x = torch.linalg.solve_triangular(matrix, wide(b), upper=upper != transpose, unitriangular=unit)
    solution = Out(x, d.dtype, 2 * summing(m), x.abs() + x.abs().mean(-2, keepdim=True))
    return [b, a, upper, transpose, unit, solution, Out(a.expand(*x.shape[:-2], m, m), d.dtype)]
