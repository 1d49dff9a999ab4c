#!/usr/bin/env python3
"""Prints the benchmark table: Foothill beside PyTorch and beside the machine's limit. See docs/performance.md."""

import argparse
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

os.environ["THP_MEM_ALLOC_ENABLE"] = "1"  # PyTorch reads this when it is loaded
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools"))

import torch
from checker_cost import print_checker_cost
from foothill_py import Library
from limits import Limits
from overhead import print_overhead
from rows import ROWS, Case, Shape

ROUNDS = 5
CALLS = 5  # in a round, after one that is not counted
PAUSE = 0.03  # seconds, for the other side's spinning threads to go to sleep
SLOW = 0.5  # seconds; a call that takes longer is timed only once
MOST_CREDIT = 4  # for one row in the score

SIZES: dict[str, Callable[[Shape], Shape]] = {
    "full": lambda shape: shape,
    "cached": lambda shape: tuple(max(1, round(extent / 64 ** (1 / len(shape)))) for extent in shape),
    "ragged": lambda shape: tuple(max(1, extent - 3) for extent in shape),
}


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def alternate(*samplers: Callable[[], float]) -> list[float]:
    """The median of each sampler, taken in turns so that all meet the same noise."""
    samples: list[list[float]] = [[] for _ in samplers]
    for _ in range(ROUNDS):
        for sampler, taken in zip(samplers, samples, strict=True):
            if len(taken) == 1:
                continue
            time.sleep(PAUSE)
            first = sampler()
            taken.extend([first] if first > SLOW and not taken else (sampler() for _ in range(CALLS)))
    return [statistics.median(taken) for taken in samples]


def measure(case: Case, foothill: Library, limits: Limits) -> list[float]:
    """Seconds for Foothill, PyTorch and the limit. Raises if the results disagree."""
    values = [member for value in case.arguments for member in (value if isinstance(value, list) else [value])]
    tensors = [value for value in values if isinstance(value, torch.Tensor)]
    copies = {id(tensor): foothill.upload(tensor) for tensor in tensors}
    written = sum(tensor.nbytes for tensor in case.outputs)
    limit = limits.sampler(sum(tensor.nbytes for tensor in tensors) - written, written, case.flops)

    def on_device(value: object) -> object:
        return list(map(on_device, value)) if isinstance(value, list) else copies.get(id(value), value)

    with foothill.prepare(case.operator, *map(on_device, case.arguments)) as call:
        times = alternate(partial(seconds, call), partial(seconds, case.pytorch), limit)
    ours, theirs = case.comparable([copies[id(tensor)].download() for tensor in case.outputs], case.pytorch())
    torch.testing.assert_close(ours, theirs, rtol=case.tolerance, atol=case.tolerance)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the benchmarks")
    parser.add_argument("filter", nargs="?", default="", help='a regular expression for rows, "overhead" and "checker"')
    parser.add_argument("--size", choices=SIZES, default="full", help="only the full size has a score")
    options = parser.parse_args()
    rows = [row for row in ROWS if re.search(options.filter, row.name, re.IGNORECASE)]
    overhead = re.search(options.filter, "overhead", re.IGNORECASE)
    checker = re.search(options.filter, "checker", re.IGNORECASE)
    if not (rows or overhead or checker):
        parser.error(f"no row matches {options.filter!r}")

    threads = int(os.environ.setdefault("FOOTHILL_NUM_THREADS", str(torch.get_num_threads())))
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    foothill = Library(options.build / "lib64")
    limits = Limits(options.build, foothill, threads)
    print(f"{threads} threads, PyTorch {torch.__version__}, f32 peak {limits.fma_rate / 1e9:.0f} GFLOP/s\n")
    print(f"| {'row':27} | {'shape':14} | Foothill ms | PyTorch ms | limit ms | speed-up | of limit |")
    print(f"|{'-' * 29}|{'-' * 16}|------------:|-----------:|---------:|---------:|---------:|")
    ratios = []
    for row in rows:
        shape = SIZES[options.size](row.shape)
        ours, theirs, limit = measure(row.make(shape), foothill, limits)
        ratios.append(min(theirs / ours, MOST_CREDIT))
        print(
            f"| {row.name:27} | {'x'.join(map(str, shape)):14} | {ours * 1e3:11.3f} | {theirs * 1e3:10.3f} "
            f"| {limit * 1e3:8.3f} | {theirs / ours:8.2f} | {limit / ours:8.0%} |",
            flush=True,
        )
    print()
    if rows == ROWS and options.size == "full":
        print(f"Score: {statistics.geometric_mean(ratios):.2f}\n")
    if overhead:
        print_overhead(options.build)
    if checker:
        print()
        print_checker_cost(options.build)


if __name__ == "__main__":
    main()
