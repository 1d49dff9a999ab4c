#!/usr/bin/env python3
"""Prints the benchmark table: Foothill beside PyTorch and beside the machine's limit. See docs/performance.md."""

import argparse
import re
import statistics
from collections.abc import Callable
from pathlib import Path

import environment
import torch
from case import Shape
from checker_cost import print_checker_cost
from limits import Limits
from overhead import print_overhead
from rows import ROWS
from timing import CAREFUL, measure

MOST_CREDIT = 4  # for one row in the score

SIZES: dict[str, Callable[[Shape], Shape]] = {
    "full": lambda shape: shape,
    "cached": lambda shape: tuple(max(1, round(extent / 64 ** (1 / len(shape)))) for extent in shape),
    "ragged": lambda shape: tuple(max(1, extent - 3) for extent in shape),
}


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

    foothill, threads = environment.start(options.build)
    limits = Limits(options.build, foothill, threads)
    print(f"{threads} threads, PyTorch {torch.__version__}, f32 peak {limits.fma_rate / 1e9:.0f} GFLOP/s\n")
    print(f"| {'row':27} | {'shape':14} | Foothill ms | PyTorch ms | limit ms | speed-up | of limit |")
    print(f"|{'-' * 29}|{'-' * 16}|------------:|-----------:|---------:|---------:|---------:|")
    ratios = []
    for row in rows:
        shape = SIZES[options.size](row.shape)
        case = row.make(shape)
        ours, theirs, limit = measure(case, foothill, CAREFUL, limits.sampler(case)).seconds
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
