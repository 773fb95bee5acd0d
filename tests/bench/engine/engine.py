"""Times inference and training beside hmmlearn and dynamax, and prints a Markdown table."""

import argparse
import math
import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import libhmm
import numpy as np
from workloads import OPERATIONS, SYMBOLS, WORKLOADS, Problem, Workload, make_problem

ITERATIONS = 10
SECONDS_FOR_A_CELL = 0.15
FAMILIES = {"categorical": libhmm.CATEGORICAL, "mixture": libhmm.MIXTURE}
ARRAYS = {
    "emissions": libhmm.EMISSIONS,
    "means": libhmm.MEANS,
    "covariances": libhmm.COVARIANCES,
    "weights": libhmm.WEIGHTS,
}


@dataclass
class Cell:
    workload: Workload
    operation: str
    ours: float  # nanoseconds for each step
    peers: dict[str, float]

    @property
    def ratio(self) -> float:
        return min(self.peers.values()) / self.ours


def our_calls(problem: Problem) -> dict[str, Callable[[], Any]]:
    workload = problem.workload
    shape = libhmm.Shape(
        family=FAMILIES.get(workload.emission, libhmm.GAUSSIAN),
        covariance=libhmm.FULL if workload.emission == "full" else libhmm.DIAGONAL,
        states=workload.states,
        symbols=SYMBOLS if workload.emission == "categorical" else 0,
        features=workload.features,
        components=workload.components,
    )
    arrays = {ARRAYS[name]: values for name, values in problem.arrays.items()}
    chain = {libhmm.START: problem.start, libhmm.TRANSITIONS: problem.transitions}
    builder = libhmm.Builder(shape, chain | arrays)
    model = builder.finish()
    batch = libhmm.Batch(problem.rows, [problem.data.shape[1]] * len(problem.data))

    def train() -> None:
        fit = builder.fit(batch, max_iterations=ITERATIONS, tolerance=-1)
        if len(fit.history) != ITERATIONS + 1:
            raise RuntimeError(f"{workload.name}: the fit stopped early")

    return {
        "viterbi": lambda: model.viterbi(batch),
        "forward": lambda: model.forward(batch),
        "posteriors": lambda: model.posteriors(batch),
        "baum-welch": train,
    }


def fastest(call: Callable[[], Any]) -> float:
    """The least time of a call in nanoseconds: of two runs or more, unless one is very slow."""
    times: list[int] = []
    while sum(times) < SECONDS_FOR_A_CELL * 1e9 * (1 if len(times) > 1 else 4):
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
    return min(times)


def measure(workload: Workload, operations: list[str], makers: dict[str, Any]) -> list[Cell]:
    problem = make_problem(workload)
    ours = our_calls(problem)
    peers = {name: make(problem) for name, make in makers.items()}
    expected = ours["forward"]().sum()
    for name, calls in peers.items():
        found = float(np.sum(calls["forward"]()))
        if not math.isclose(found, expected, rel_tol=1e-9):
            raise RuntimeError(f"{workload.name}: {name} scores {found}, and libhmm {expected}")
    cells = []
    for operation in operations:
        steps = workload.steps * (ITERATIONS if operation == "baum-welch" else 1)
        times = {name: fastest(calls[operation]) / workload.steps for name, calls in peers.items()}
        cells.append(Cell(workload, operation, fastest(ours[operation]) / steps, times))
    return cells


def print_row(cells: list[Cell]) -> None:
    def figure(value: float) -> str:
        return f"{value:.1f}" if value < 100 else f"{value:,.0f}"

    columns = [[cell.ours for cell in cells]]
    if cells[0].peers:
        columns += [[cell.peers[name] for cell in cells] for name in cells[0].peers]
        columns.append([cell.ratio for cell in cells])
    texts = [" / ".join(map(figure, column)) for column in columns]
    print(f"| {cells[0].workload.name} | {' | '.join(texts)} |", flush=True)


def print_summary(cells: list[Cell]) -> None:
    print()
    for group in dict.fromkeys(cell.workload.group for cell in cells):
        ratios = [cell.ratio for cell in cells if cell.workload.group == group]
        mean = math.exp(sum(map(math.log, ratios)) / len(ratios))
        print(
            f"- {group}, {len(ratios)} cells: geometric mean {mean:.1f}x, least {min(ratios):.1f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default="", help="a pattern for WORKLOAD/OPERATION")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    parser.add_argument("--prepare", action="store_true", help="only fill JAX's cache of code")
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    makers: dict[str, Any] = {}
    if not options.alone:
        from peers import PEERS

        makers = PEERS
    if options.prepare:
        for workload in WORKLOADS:
            makers["dynamax"](make_problem(workload))
        return

    print(f"Nanoseconds a step with {libhmm.simd_target()}, as {' / '.join(OPERATIONS)}\n")
    headings = ["Workload", "libhmm", *makers, *(["Times the faster peer"] if makers else [])]
    print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    cells = []
    for workload in WORKLOADS:
        chosen = [
            name for name in OPERATIONS if re.search(options.filter, f"{workload.name}/{name}")
        ]
        if chosen:
            cells += measure(workload, chosen, makers)
            print_row(cells[-len(chosen) :])
    if makers:
        print_summary(cells)


if __name__ == "__main__":
    main()
