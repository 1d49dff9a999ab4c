"""Runs llama.cpp once, in a process of its own, since its two builds cannot share one. See compare.py."""

import argparse
import re
import statistics
import time
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

QUESTION = "<|im_start|>user\nWhy is the sky blue?<|im_end|>\n<|im_start|>assistant\n"
GENERATED = 32
PROMPT = 256
DECODED = 32
REPEATS = 3


def next_logits(model: Any, tokens: list[int]) -> NDArray[np.float32]:
    model.eval(tokens)
    return np.array(np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(model.ctx, -1), (model.n_vocab(),)))


def generate(model: Any, forced: list[int] | None) -> NDArray[np.float32]:
    """Each step's logits. The model goes on from its own best token, or from the `forced` one."""
    steps = [next_logits(model, model.tokenize(QUESTION.encode(), add_bos=False, special=True))]
    for step in range(GENERATED - 1):
        steps.append(next_logits(model, [forced[step] if forced else int(steps[-1].argmax())]))
    return np.stack(steps)


def tokens_per_second(model: Any) -> list[float]:
    """For a prompt, and for decoding after it."""
    tokens = np.random.default_rng(0).integers(100, model.n_vocab(), PROMPT + DECODED).tolist()
    prompt, decoding = [], []
    for _ in range(REPEATS):
        model.reset()
        start = time.perf_counter()
        next_logits(model, tokens[:PROMPT])
        prompt.append(time.perf_counter() - start)
        for token in tokens[PROMPT:]:
            start = time.perf_counter()
            next_logits(model, [token])
            decoding.append(time.perf_counter() - start)
    return [PROMPT / statistics.median(prompt), 1 / statistics.median(decoding)]


def peak_mib() -> float:
    """Not getrusage, whose figure starts from the parent's."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def run(args: argparse.Namespace) -> None:
    model = llama_cpp.Llama(
        str(args.model),
        n_gpu_layers=-1,
        n_ctx=512,
        n_threads=args.threads,
        n_threads_batch=args.threads,
        use_mmap=False,
        flash_attn=args.flash,
    )
    speeds = tokens_per_second(model)
    peak = peak_mib()  # before this script's own arrays count
    model.reset()
    logits = generate(model, None)
    tokens = logits.argmax(axis=1).tolist()
    if args.follow:
        model.reset()
        logits = generate(model, np.load(args.follow)["tokens"].tolist())

    np.savez(
        args.out,
        tokens=tokens,
        text=model.detokenize(tokens).decode(errors="replace"),
        logits=logits,
        speeds=speeds,
        peak_mib=peak,
    )


def quantize(args: argparse.Namespace) -> None:
    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{args.quantize}")
    partial = args.out.with_suffix(".partial")
    if llama_cpp.llama_model_quantize(bytes(args.model), bytes(partial), options) != 0:
        raise SystemExit(f"could not quantise {args.model}")
    partial.rename(args.out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--quantize", metavar="TYPE", help="write a quantised copy of the model instead of running it")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--flash", action="store_true")
    parser.add_argument("--follow", type=Path, help="another run's output, along whose tokens to record logits")
    arguments = parser.parse_args()
    (quantize if arguments.quantize else run)(arguments)
