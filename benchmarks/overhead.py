"""The lines below the table: what a barrier and a tiny call cost."""

import json
import re
import subprocess
import tempfile
from pathlib import Path


def _instructions(build: Path, calls: int) -> int:
    with tempfile.NamedTemporaryFile() as profile:
        command = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={profile.name}"]
        subprocess.run([*command, str(build / "benchmarks/small_add"), str(calls)], check=True)
        return int(re.findall(r"^totals: (\d+)", Path(profile.name).read_text(), re.MULTILINE)[0])


def print_overhead(build: Path) -> None:
    command = [
        str(build / "benchmarks/foothill_benchmarks"),
        "--benchmark_filter=Barrier|SmallAdd",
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
    # The difference between two runs leaves out start-up and warming.
    instructions = (_instructions(build, 4000) - _instructions(build, 2000)) / 2000
    print(
        f"- Add of 8 elements: {instructions:,.0f} instructions for both phases; "
        f"{medians['SmallAdd']['real_time']:.0f} ns with the synchronisation."
    )
