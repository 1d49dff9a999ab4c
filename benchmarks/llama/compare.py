#!/usr/bin/env python3
"""Runs a small model through llama.cpp's CANN back end on Foothill, beside its own CPU back end."""

import argparse
import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from model_files import MODEL, write_f16

WEIGHTS = ("F16", "Q8_0", "Q4_0")
NEAR_TIE = 0.05  # between the two best logits, where either token is right
THREADS = int(os.environ.get("FOOTHILL_NUM_THREADS") or len(os.sched_getaffinity(0)))


def work(package: Path, *arguments: object) -> str:
    """Runs worker.py with that build of llama-cpp-python, and returns llama.cpp's log."""
    # The package leaves its CANN library out of the folder that it searches.
    libraries = os.pathsep.join(filter(None, [str(package / "lib"), os.environ.get("LD_LIBRARY_PATH")]))
    settings = {"PYTHONPATH": str(package), "LD_LIBRARY_PATH": libraries, "FOOTHILL_NUM_THREADS": str(THREADS)}
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("worker.py"), *map(str, arguments)],
        env=os.environ | settings,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise SystemExit(f"llama.cpp in {package} failed:\n{done.stderr[-4000:]}")
    return done.stderr


def model_file(folder: Path, weights: str) -> Path:
    path = folder / f"model-{weights}.gguf"
    if not path.exists():
        if weights == "F16":
            write_f16(path)
        else:
            work(folder / "cpu", model_file(folder, "F16"), path, "--quantize", weights)
    return path


def run_both(folder: Path, weights: str, flash: bool) -> tuple[Any, Any]:
    """The results on Foothill and on the CPU back end. Both have logits along the latter's tokens."""
    model, ours, theirs = model_file(folder, weights), folder / "cann.npz", folder / "cpu.npz"
    options = ["--threads", THREADS, *(["--flash"] if flash else [])]
    work(folder / "cpu", model, theirs, *options)
    log = work(folder / "cann", model, ours, "--follow", theirs, *options)
    # The CPU's one split looks up the tokens' embeddings; any more would be operators that fell back to it.
    if not (re.search(r"offloaded (\d+)/\1 layers", log) and re.search(r"\bsplits = 2,", log)):
        raise SystemExit(f"the model did not run wholly on the device:\n{log[-4000:]}")
    return dict(np.load(ours)), dict(np.load(theirs))


def leading(truths: Any) -> int:
    return int(np.cumprod(truths).sum())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the package's two builds, cpu/ and cann/, and the models")
    parser.add_argument("filter", nargs="?", default="", help="only the rows whose name has this, such as 'F16 on'")
    args = parser.parse_args()
    rows = [row for row in product(WEIGHTS, ("on", "off")) if args.filter in " ".join(row)]
    if not rows:
        parser.error(f"no row matches {args.filter!r}; the weights are {', '.join(WEIGHTS)}")

    print(f"{MODEL}, {THREADS} threads. Each cell is Foothill / llama.cpp's CPU back end.\n")
    print(
        "| weights | flash attention | prompt tok/s | decoding tok/s | peak MiB | equal tokens | logit error max, rms |"
    )
    print("|---|---|---|---|---|---|---|")
    faults, texts = [], []
    for weights, flash in rows:
        ours, theirs = run_both(args.folder, weights, flash == "on")
        pairs = [*zip(ours["speeds"], theirs["speeds"], strict=True), (ours["peak_mib"], theirs["peak_mib"])]
        figures = " | ".join(f"{a:.0f} / {b:.0f} = {a / b:.2f}" for a, b in pairs)
        equal = leading(ours["tokens"] == theirs["tokens"])
        error = np.abs(ours["logits"] - theirs["logits"])
        errors = f"{error.max():.3f}, {np.sqrt(np.mean(error**2)):.3f}"
        print(f"| {weights} | {flash} | {figures} | {equal} of {len(error)} | {errors} |", flush=True)

        best = np.sort(theirs["logits"], axis=1)
        if weights == "F16" and equal < leading(best[:, -1] - best[:, -2] > NEAR_TIE):
            faults.append(f"F16 with flash attention {flash} left the CPU back end's tokens after {equal}")
        texts.append(f"{weights} {flash}: {str(ours['text'])!r}")
    print("", *texts, *faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
