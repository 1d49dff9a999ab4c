"""The lines below the table: what a barrier and a tiny call cost."""

import json
import re
import subprocess
import tempfile
from pathlib import Path


def _total(build: Path, calls: int, mode: str) -> int:
    with tempfile.NamedTemporaryFile() as profile:
        command = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={profile.name}"]
        subprocess.run([*command, str(build / "benchmarks/small_add"), str(calls), mode], check=True)
        return int(re.findall(r"^totals: (\d+)", Path(profile.name).read_text(), re.MULTILINE)[0])


def _instructions(build: Path, mode: str) -> str:
    """What one call costs. The difference between two runs leaves out start-up and warming."""
    return f"{(_total(build, 4000, mode) - _total(build, 2000, mode)) / 2000:,.0f}"


def print_overhead(build: Path) -> None:
    command = [
        str(build / "benchmarks/foothill_benchmarks"),
        "--benchmark_filter=Barrier|SmallAdd|TinyAddOnOwnStream",
        "--benchmark_min_time=0.05",
        "--benchmark_repetitions=5",
        "--benchmark_format=json",
    ]
    runs = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["benchmarks"]
    medians = {run["run_name"].removesuffix("/real_time"): run for run in runs if run.get("aggregate_name") == "median"}
    standard = medians["StdBarrier"]["round"]
    for mode in ("hard", "soft"):
        ours = medians[f"Barrier/{mode}"]["round"]
        print(
            f"- Barrier of 60, {mode}: {ours * 1e6:.1f} µs a round; "
            f"std::barrier takes {standard * 1e6:.0f} µs, {standard / ours:.1f} times as long."
        )
    print(
        f"- Add of 8 elements: {_instructions(build, 'add')} instructions for both phases; "
        f"{medians['SmallAdd']['real_time']:.0f} ns with the synchronisation."
    )
    print(f"- The same with a repeatable executor: {_instructions(build, 'repeat')} instructions a launch.")
    others = {"neg": "Neg", "broadcast": "Add with broadcasting", "sum": "ReduceSum", "matmul": "Matmul"}
    counts = "; ".join(f"{name}, {_instructions(build, mode)}" for mode, name in others.items())
    print(f"- Instructions for both phases of other operators on 8 elements: {counts}.")
    one, two, eight = (medians[f"TinyAddOnOwnStream/real_time/threads:{n}"]["items_per_second"] for n in (1, 2, 8))
    print(f"- Throughput of that Add, with a stream each: 2 clients / 1, {two / one:.2f}; 8 / 1, {eight / one:.2f}.")
