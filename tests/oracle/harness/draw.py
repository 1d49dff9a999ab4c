"""Seeded random shapes, values and views."""

import math
import random
from dataclasses import replace

import torch
from harness.dtypes import is_inexact

SPECIALS = (0.0, -0.0, math.inf, -math.inf, math.nan)


class Draw(random.Random):
    """The random choices of one call of `operator`, whose main dtype is `dtype`."""

    def __init__(self, operator, dtype, seed):
        super().__init__(seed)
        self.operator = operator
        self.dtype = dtype
        self.in_place = operator.startswith("Inplace")
        self._generator = torch.Generator().manual_seed(self.getrandbits(63))

    def chance(self, probability=0.5):
        return self.random() < probability

    def maybe(self, value):
        return value if self.chance() else None

    def mixed(self, dtypes):
        """Mostly the main dtype, and sometimes another."""
        return self.choice(dtypes) if self.dtype not in dtypes or self.chance(0.3) else self.dtype

    def size(self, most=70, empty=True):
        if empty and self.chance(0.02):
            return 0
        return self.randint(1, self.choice((min(most, 4), min(most, 20), most)))

    def shape(self, least_rank=0, most_rank=5, empty=True):
        """Mostly small, and now and then large enough for several tiles and threads."""
        room = 150_000 if self.chance(0.04) else 2000
        shape = [1] * self.randint(least_rank, most_rank)
        for axis in range(len(shape)):
            is_last = axis == len(shape) - 1
            shape[axis] = self.randint(1, room) if is_last and self.chance() else self.size(min(room, 70), empty)
            room //= max(shape[axis], 1)
        self.shuffle(shape)
        return shape

    def broadcastable(self, shape):
        """A shape that broadcasts to the given one."""
        if self.chance():
            return list(shape)
        return [1 if self.chance(0.3) else size for size in shape[self.randint(0, len(shape)) :]]

    def axis(self, rank):
        return self.randrange(-rank, rank)

    def axes(self, rank, count=None):
        chosen = self.sample(range(rank), self.randint(0, rank) if count is None else count)
        return [axis - rank * self.chance() for axis in chosen]

    def values(self, shape, dtype=None, within=None, specials=()):
        """A dense tensor. Unless `within` says otherwise, floats lie in (-4, 4) and integers fill their range."""
        dtype = dtype or self.dtype
        shape = tuple(shape)
        if dtype == torch.bool:
            return torch.rand(shape, generator=self._generator) < 0.5
        if not is_inexact(dtype):
            least, most = within or (-(2**63), 2**63 - 2)
            if within and not dtype.is_signed:
                least = max(least, 0)
            return torch.randint(math.ceil(least), math.floor(most) + 1, shape, generator=self._generator).to(dtype)
        if dtype.is_complex:
            return torch.view_as_complex(self.values((*shape, 2), dtype.to_real(), within))
        x = torch.empty(shape, dtype=torch.float64).uniform_(*(within or (-4, 4)), generator=self._generator)
        if specials and x.numel() and self.chance():
            for special in specials:
                x.view(-1)[self.randrange(x.numel())] = special
        return x.to(dtype)

    def scalar(self, dtype=None, within=(-4, 4)):
        return self.values((), dtype, within)

    def tensor(self, shape=None, dtype=None, within=None, specials=()):
        """An input: `values` in a random view, which may repeat elements."""
        shape = self.shape() if shape is None else list(shape)
        held = [min(size, 1) if self.chance() else size for size in shape] if self.chance(0.15) else shape
        return self.view(self.values(held, dtype, within, specials)).expand(shape)

    def index(self, shape, limit, dtype=None):
        return self.tensor(shape, dtype or self.choice((torch.int32, torch.int64)), (0, limit - 1))

    def view(self, x):
        """A copy of x that may be permuted, gapped and offset, in a storage that is otherwise filled with 7."""
        order = list(reversed(range(x.dim())))
        if self.chance(0.35):
            self.shuffle(order)
        gapped = self.sample(order, min(x.dim(), 2)) if self.chance(0.35) else ()
        strides, span = [0] * x.dim(), 1
        for axis in order:
            if axis in gapped:
                span = self.choice((span, span + self.randint(1, 3), 2 * span))
            strides[axis] = span
            span *= max(x.shape[axis], 1)
        offset = self.choice((0, self.randint(1, 9)))
        storage = torch.full((offset + span + 16,), 7, dtype=x.dtype)
        return storage.as_strided(x.shape, strides, offset).copy_(x)

    def forms(self, x, *others, out):
        """The arguments (x, others..., out), or those of the in-place form."""
        if self.in_place:
            return [replace(out, dtype=x.dtype, computed_as=out.computed_as or out.dtype, initial=x), *others]
        return [x, *others, out]
