#!/usr/bin/env python3
"""Prints each family's speed-up over PyTorch from a thousand elements to a hundred million. See docs/sweeps.md."""

import argparse
import importlib
import pkgutil
import re
import statistics
from pathlib import Path

import environment
import sweeps
from foothill_py import Library
from timing import QUICK, measure

POWERS = range(3, 9)


def all_sweeps() -> dict[str, sweeps.Sweep]:
    """By "family: name"."""
    families = [module.name for module in pkgutil.iter_modules(sweeps.__path__)]
    return {
        f"{family}: {name}": sweep
        for family in families
        for name, sweep in importlib.import_module(f"sweeps.{family}").SWEEPS.items()
    }


def run(sweep: sweeps.Sweep, powers: list[int], foothill: Library, times: bool) -> tuple[list[float], list[str]]:
    """The speed-ups, and the cells of the sweep's line."""
    ratios, cells, costs, workspace = [], [], [], 0.0
    for power in powers:
        case = sweep(10**power)
        measured = measure(case, foothill, QUICK)
        ours, theirs = measured.seconds
        size = sum(tensor.nbytes for tensor in case.tensors)
        ratios.append(theirs / ours)
        cells.append(f"{ours * 1e6:.1f} / {theirs * 1e6:.1f}" if times else f"{theirs / ours:5.2f}")
        costs.append(ours / (case.flops or size))
        workspace = max(workspace, measured.workspace / size)
    growth = f"{costs[-1] / costs[-2]:6.2f}" if len(costs) > 1 else " " * 6
    return ratios, [*cells, growth, f"{workspace:9.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder")
    parser.add_argument("filter", nargs="?", default="", help='a regular expression for "family: name"')
    parser.add_argument("--powers", type=int, nargs="+", choices=POWERS, default=list(POWERS), help="of ten")
    parser.add_argument("--times", action="store_true", help="print both sides' microseconds instead of their ratio")
    options = parser.parse_args()
    chosen = {name: sweep for name, sweep in all_sweeps().items() if re.search(options.filter, name, re.IGNORECASE)}
    if not chosen:
        parser.error(f"no sweep matches {options.filter!r}")

    foothill, _ = environment.start(options.build)
    width = max(map(len, chosen))
    heads = [*(f"  1e{power}" for power in options.powers), "growth", "workspace"]
    print(f"| {'sweep':{width}} | {' | '.join(heads)} |")
    print(f"|{'-' * (width + 2)}|{''.join('-' * (len(head) + 1) + ':|' for head in heads)}")
    ratios = []
    for name, sweep in chosen.items():
        line, cells = run(sweep, options.powers, foothill, options.times)
        ratios += line
        print(f"| {name:{width}} | {' | '.join(cells)} |", flush=True)
    behind = sum(ratio < 0.95 for ratio in ratios)
    print(f"\nMedian {statistics.median(ratios):.2f}; {behind} of {len(ratios)} are under 0.95.")


if __name__ == "__main__":
    main()
