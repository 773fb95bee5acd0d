"""Times each case through each interface, and ranks the gaps to the C call."""

import math
import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, median

import runners
from cases import Case, engine_cases, text_cases
from database_testing import BUILD
from inputs import STEPS, Inputs
from runners import Job, Runner, Timer

C_RUNNER = str(BUILD / "bench/interfaces_bench")
UTF16 = "C, UTF-16"
PEERS = {"gojieba": "Go", "smartcn": "Lucene"}
ON_JVM = ("Java", "Lucene", "smartcn")
ROUNDS, CASE_SECONDS = 7, 0.25
# Each turn starts with cold caches, which the segmenter's tables take longer to fill.
TURN_SECONDS, TEXT_TURN_SECONDS = 0.005, 0.025
WARM_SECONDS, JIT_SECONDS = 0.01, 0.15
MOST_GROWTH = 15  # for ten times the job; caches explain some

Interfaces = dict[str, Callable[[Job], Timer | None]]


@dataclass
class Row:
    """A case through an interface. Each list has an entry for each size."""

    seconds: list[float] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


def warm_up(timer: Timer, seconds: float) -> tuple[float, float]:
    """Returns the latest time of a pass, and its figure."""
    passes = 1
    while True:
        taken, figure = timer(passes)
        seconds -= taken
        if seconds <= 0:
            return taken / passes, figure
        passes *= 2 if taken < TURN_SECONDS else 1


def time_in_rounds(job: Job, timers: dict[str, Timer]) -> dict[str, list[float]]:
    """The interfaces take turns, so that a slow spell of the machine falls on them all."""
    warm = {n: warm_up(t, JIT_SECONDS if n in ON_JVM else WARM_SECONDS) for n, t in timers.items()}
    for name in warm.keys() & {UTF16, "Java", "Go"}:
        if not math.isclose(warm[name][1], warm["C"][1], rel_tol=1e-9):
            raise SystemExit(f"{name} and C disagree on {job}: {warm}")
    times: dict[str, list[float]] = {name: [] for name in timers}
    turn = TEXT_TURN_SECONDS if UTF16 in timers else TURN_SECONDS
    for _ in range(ROUNDS):
        for name, timer in timers.items():
            if sum(times[name]) < CASE_SECONDS:
                passes = math.ceil(turn / warm[name][0])
                times[name].append(timer(passes)[0] / passes)
    return times


def measure(case: Case, inputs: Inputs, interfaces: Interfaces) -> dict[str, Row]:
    rows: dict[str, Row] = defaultdict(Row)
    model = case.model()
    for size, steps in enumerate(STEPS):
        source = case.input(size)
        names = {"input": source, "model": model, "steps": steps, "output": inputs.folder / "out"}
        arguments = [word.format(**names) for word in case.command.split()]
        job = Job(case.operation, source, model, arguments and [str(inputs.program), *arguments])
        rows["C"].megabytes.append(runners.peak_megabytes([C_RUNNER], job.request("C") + "\n1\n"))
        if job.command:
            rows["program"].megabytes.append(runners.peak_megabytes(job.command))
        wanted = ("C", "program") if case.program_only else interfaces
        timers = {name: timer for name in wanted if (timer := interfaces[name](job))}
        times = time_in_rounds(job, timers)
        for name, own in times.items():
            base = PEERS.get(name, UTF16 if name in ON_JVM and UTF16 in times else "C")
            rows[name].seconds.append(median(own))
            rows[name].gaps.append(median(a / b for a, b in zip(own, times[base], strict=False)))
    return rows


def print_table(title: str, heads: str, lines: list[list[str]]) -> None:
    print(f"\n## {title}\n\n| {heads} |\n" + "|---" * (heads.count("|") + 1) + "|")
    for cells in lines:
        print("| " + " | ".join(cells) + " |")


def grows_too_fast(row: Row) -> bool:
    if row.seconds[2] > MOST_GROWTH * row.seconds[1]:
        return True
    tiny, usual, large = row.megabytes or (0, 0, 0)
    return large - tiny > MOST_GROWTH * max(usual - tiny, 1)


def report(results: dict[tuple[str, str], Row]) -> None:
    def cells(values: list[float], scale: float = 1) -> list[str]:
        return [f"{float(f'{value * scale:.3g}'):g}" for value in values]

    sizes = "Tiny | Usual | Ten times"
    ranked = sorted(results.items(), key=lambda item: -item[1].gaps[2])
    print_table(
        "Time as a multiple of the C call's; a peer's, of Go's or Lucene's",
        f"Case | Interface | {sizes} | Tiny, µs | Usual, ms | Ten times, ms",
        [
            [*key, *cells(row.gaps), *cells(row.seconds[:1], 1e6), *cells(row.seconds[1:], 1e3)]
            for key, row in ranked
        ],
    )
    gaps = defaultdict(list)
    for (_, interface), row in ranked:
        gaps[interface].append(row.gaps)
    print_table(
        "Geometric means",
        f"Interface | Cases | {sizes}",
        [
            [name, str(len(own)), *cells([geometric_mean(s) for s in zip(*own, strict=True)])]
            for name, own in gaps.items()
        ],
    )
    print_table(
        f"Time or memory that grows over {MOST_GROWTH} times from usual to ten times",
        "Case | Interface | Growth of time | Peak MB at each size",
        [
            [*key, *cells([row.seconds[2] / row.seconds[1]]), ", ".join(cells(row.megabytes))]
            for key, row in ranked
            if grows_too_fast(row)
        ],
    )


def main(data: str, classpath: str) -> None:
    # As in a server that has run for a while, the heap's pages are already there.
    heap = ["-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"]
    java = ["java", *heap, "-cp", classpath, "org.libhmm.benchmarks.Runner"]
    go = [str(BUILD / "bench/go_runner")]
    commands = {"C": [C_RUNNER], UTF16: [C_RUNNER, "utf16"]}
    commands |= dict.fromkeys(ON_JVM, java) | dict.fromkeys(("Go", "bleve", "gojieba"), go)
    interfaces: Interfaces = {name: Runner(name, command) for name, command in commands.items()}
    interfaces |= {"program": runners.program, "SQLite": runners.sqlite}
    interfaces["PostgreSQL"] = runners.Postgres()
    if chosen := os.environ.get("INTERFACES"):
        for name in interfaces.keys() - {"C", UTF16, *chosen.split(",")}:
            interfaces[name] = lambda _: None

    results = {}
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(Path(data), Path(folder), BUILD / "hmm")
        for case in *text_cases(inputs), *engine_cases(inputs):
            if re.search(os.environ.get("CASES", ""), case.name):
                print(case.name, file=sys.stderr)
                for name, row in measure(case, inputs, interfaces).items():
                    if row.gaps:
                        results[case.name, name] = row
    report(results)


if __name__ == "__main__":
    main(*sys.argv[1:])
