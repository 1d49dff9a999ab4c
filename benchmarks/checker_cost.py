"""What FOOTHILL_CHECK=1 costs on large operators, in time and in peak memory."""

import json
import os
import statistics
import subprocess
from pathlib import Path

CASES = ("Add", "TransposedCopy", "ReduceSumLast", "Softmax", "LayerNorm", "Mv", "Cat", "GatherV2")
ROUNDS = 3


def _measure(build: Path, case: str, check: bool) -> tuple[float, int]:
    """The time of a call and the peak memory of a process that makes only such calls."""
    command = [
        str(build / "benchmarks/foothill_benchmarks"),
        f"--benchmark_filter=^{case}/4096",
        "--benchmark_min_time=0.1",
        "--benchmark_format=json",
    ]
    environment = os.environ | {"FOOTHILL_CHECK": str(int(check))}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return json.loads(output)["benchmarks"][0]["real_time"], usage.ru_maxrss


def print_checker_cost(build: Path) -> None:
    print(f"| {'with the checker':16} | time | peak memory |")
    print(f"|{'-' * 18}|-----:|------------:|")
    for case in CASES:
        pairs = [(_measure(build, case, False), _measure(build, case, True)) for _ in range(ROUNDS)]
        time, memory = (statistics.median(on[i] / off[i] for off, on in pairs) for i in (0, 1))
        print(f"| {case:16} | {time:4.2f} | {memory:11.2f} |", flush=True)
