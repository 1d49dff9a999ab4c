"""How throughput changes with more threads, with more streams, and with a second process on the same cores."""

import ctypes
import itertools
import multiprocessing
import os
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing.connection import Connection
from pathlib import Path

import environment
from rows import ROWS, SIZES
from timing import PAUSE, on_device

CASES = [
    ("Matmul f32", "full"),
    ("Matmul f16", "full"),
    ("Matmul bf16", "full"),
    ("Convolution f32, 3x3", "full"),
    ("attention f16 (PyTorch f32)", "full"),
    ("Add f32", "full"),
    ("Add f32", "cached"),
    ("Softmax f16", "cached"),
]
STREAMS = 8
ROUNDS = 5
WINDOW = 0.25  # seconds


def _rate(calls: Sequence[Callable[[], object]], clients: int, enter: Callable[[], object]) -> float:
    """Calls in a second, when `clients` threads divide `calls` among them and each makes its own in turn."""
    start = time.perf_counter()

    def client(number: int) -> int:
        enter()
        made = 0
        for call in itertools.cycle(calls[number::clients]):
            if time.perf_counter() > start + WINDOW:
                break
            call()
            made += 1
        return made

    with ThreadPoolExecutor(clients) as pool:
        return sum(pool.map(client, range(clients))) / (time.perf_counter() - start)


def _serve(build: Path, threads: int, stream_count: int, pipe: Connection) -> None:
    """For each case: says when it is ready, then answers each (clients, streams) with a rate, until it gets None."""
    os.environ["FOOTHILL_NUM_THREADS"] = str(threads)
    foothill, _ = environment.start(build)
    streams = [ctypes.c_void_p() for _ in range(stream_count)]
    for stream in streams:
        foothill.api.aclrtCreateStream(ctypes.byref(stream))
    for name, size in CASES:
        row = next(row for row in ROWS if row.name == name)
        case = row.make(SIZES[size](row.shape))
        with ExitStack() as stack:
            calls = [
                stack.enter_context(foothill.prepare(case.operator, *on_device(case, foothill)[0], stream=stream.value))
                for stream in streams
            ]
            pipe.send([call() for call in calls])
            while request := pipe.recv():
                clients, used = request
                pipe.send(_rate(calls[:used], clients, lambda: foothill.api.aclrtSetDevice(0)))


def _start(build: Path, threads: int, streams: int = 1) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    spawn.Process(target=_serve, args=(build, threads, streams, theirs), daemon=True).start()
    return ours


def _ask(*processes: Connection, clients: int = 1, streams: int = 1) -> float:
    time.sleep(PAUSE)
    for process in processes:
        process.send((clients, streams))
    return float(sum(process.recv() for process in processes))


def print_sharing(build: Path, threads: int) -> None:
    processes = single, first, second = _start(build, 1), _start(build, threads, STREAMS), _start(build, threads)
    print(f"| {'throughput':27} | size   | {threads} threads / 1 | {STREAMS} clients / 1 | 2 processes / 1 |")
    print(f"|{'-' * 29}|--------|--------------:|--------------:|----------------:|")
    for name, size in CASES:
        for process in processes:
            process.recv()
        ratios = []
        for _ in range(ROUNDS):
            alone, usual, both = _ask(single), _ask(first), _ask(first, second)
            # The one client walks through the tensors of all, so that the caches serve both alike.
            one, many = (_ask(first, clients=clients, streams=STREAMS) for clients in (1, STREAMS))
            ratios.append((usual / alone, many / one, both / usual))
        for process in processes:
            process.send(None)
        scaling, streams, shared = map(statistics.median, zip(*ratios, strict=True))
        print(f"| {name:27} | {size:6} | {scaling:13.2f} | {streams:13.2f} | {shared:15.2f} |", flush=True)
