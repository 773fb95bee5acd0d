"""Training on two threads, and the memory that one very long sequence takes."""

import multiprocessing
import re
import time
from pathlib import Path

import libhmm as h

from models import describe, random_arrays

LONG_STEPS = 10_000_000
REPEATS = 7


def speed_up(name: str, builder: h.Builder, batch: h.Batch) -> None:
    seconds = {1: float("inf"), 2: float("inf")}
    histories = set()
    for _ in range(REPEATS):
        for threads in seconds:
            start = time.perf_counter()
            fit = builder.fit(batch, threads=threads, max_iterations=10, tolerance=-1)
            seconds[threads] = min(seconds[threads], time.perf_counter() - start)
            histories.add(tuple(fit.history))
    if len(histories) != 1:
        raise SystemExit(f"{name}: the result depends on the number of threads")
    one, two = seconds.values()
    print(f"| {name} | {1000 * one:.0f} | {1000 * two:.0f} | {one / two:.2f} |", flush=True)


def threads() -> None:
    print("| 10 iterations | 1 thread, ms | 2 threads, ms | Ratio |\n|---|---|---|---|")
    for shape, steps in (
        (h.Shape(family=h.CATEGORICAL, states=4, symbols=1000), 1_000_000),
        (h.Shape(family=h.CATEGORICAL, states=64, symbols=1000), 100_000),
        (h.Shape(family=h.GAUSSIAN, states=8, features=13), 400_000),
        (h.Shape(family=h.MIXTURE, states=8, features=39, components=4), 100_000),
    ):
        builder = h.Builder(shape, random_arrays(shape, seed=1))
        values = builder.finish().sample(steps, seed=1)
        name = f"{describe(shape)}, {shape.states} states, {steps // 100:,} sequences of 100"
        speed_up(name, builder, h.Batch(values, [100] * (steps // 100)))
    shape = h.Shape(family=h.GAUSSIAN, states=8, features=13)
    values = h.Builder(shape, random_arrays(shape, seed=1)).finish().sample(20_000, seed=1)
    name = f"{describe(shape)}, 8 states, one sequence of 20,000, default starts"
    speed_up(name, h.Builder(shape), h.Batch(values))


def megabytes(field: str) -> float:
    found = re.findall(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    return int(found[0]) * 1024 / 1e6


def long_sequence(family: int, method: int) -> None:
    symbols = 1000 if family == h.CATEGORICAL else 0
    shape = h.Shape(family=family, states=64, symbols=symbols, features=1)
    batch = h.Batch(h.Builder(shape, random_arrays(shape, seed=1)).finish().sample(LONG_STEPS, 1))
    before = megabytes("VmRSS")
    h.Builder(shape).fit(batch, method=method, max_iterations=1)
    name = f"{describe(shape)}, {['Baum-Welch', 'Viterbi training'][method]}"
    print(f"| {name} | {megabytes('VmHWM') - before:.0f} |", flush=True)


def memory() -> None:
    print(f"| {LONG_STEPS:,} steps at 64 states | Peak MB beyond the input |")
    print("|---|---|", flush=True)
    for job in ((h.CATEGORICAL, 0), (h.GAUSSIAN, 0), (h.CATEGORICAL, 1)):
        # A process of its own has a peak of its own.
        process = multiprocessing.get_context("spawn").Process(target=long_sequence, args=job)
        process.start()
        process.join()
        if process.exitcode != 0:
            raise SystemExit("training on the long sequence failed")


if __name__ == "__main__":
    threads()
    print()
    memory()
