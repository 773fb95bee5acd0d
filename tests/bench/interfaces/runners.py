"""Runs a case through one interface.

The runners in other languages answer each line of their standard input with a line:
- `INTERFACE OPERATION INPUT MODEL`, cut by tabs, prepares a job. The answer is `true`, or `false`
  if the interface lacks the feature.
- A number runs the job that often. The answer is the seconds taken and a figure from the result.
"""

import math
import sqlite3
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psycopg2
from database_testing import BUILD

# Takes a number of passes, and gives their seconds and the figure, which is NaN if there is none.
Timer = Callable[[int], tuple[float, float]]


@dataclass
class Job:
    operation: str
    input: Path
    model: Path | str
    command: list[str]

    def request(self, interface: str) -> str:
        return f"{interface}\t{self.operation}\t{self.input}\t{self.model}"


def timer_of(work: Callable[[], object]) -> Timer:
    def timer(passes: int) -> tuple[float, float]:
        start = time.perf_counter()
        for _ in range(passes):
            work()
        return time.perf_counter() - start, math.nan

    return timer


def peak_megabytes(command: list[str], text: str = "") -> float:
    """GNU time starts the command, as a child of this process would inherit its peak."""
    done = subprocess.run(
        ["time", "--format=%M", *command],
        input=text.encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    if done.returncode != 0:
        raise SystemExit(f"{command}: {done.stderr.decode()}")
    return int(done.stderr.split()[-1]) / 1024


class Runner:
    def __init__(self, interface: str, command: list[str]) -> None:
        self.interface = interface
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")

    def ask(self, line: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            raise SystemExit(f"the runner of {self.interface} failed")
        return str(answer).strip()

    def time(self, passes: int) -> tuple[float, float]:
        seconds, figure = self.ask(str(passes)).split()
        return float(seconds), float(figure)

    def __call__(self, job: Job) -> Timer | None:
        return self.time if self.ask(job.request(self.interface)) == "true" else None


def program(job: Job) -> Timer | None:
    quiet = subprocess.DEVNULL
    run = partial(subprocess.run, job.command, stdout=quiet, stderr=quiet, check=True)
    return timer_of(run) if job.command else None


def sqlite(job: Job) -> Timer | None:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.enable_load_extension(True)
    db.load_extension(str(BUILD / "bindings/sqlite/libhmm_sqlite"))
    if job.operation == "load-dictionary":
        return timer_of(partial(db.execute, "SELECT hmm_use_dictionary(?)", (str(job.input),)))
    statement = {
        "units": "INSERT INTO t(t) VALUES ('rebuild')",
        "cut": "SELECT count(hmm_query(body)) FROM rows",
    }.get(job.operation)
    if statement is None:
        return None
    db.execute("CREATE TABLE rows(body)")
    rows = job.input.read_text("utf-8").split()
    db.executemany("INSERT INTO rows VALUES (?)", zip(rows, strict=True))
    db.execute("CREATE VIRTUAL TABLE t USING fts5(body, content=rows, tokenize=hmm)")
    return timer_of(partial(db.execute, statement))


class Postgres:
    def __init__(self) -> None:
        self.cursor = psycopg2.connect(client_encoding="UTF8").cursor()
        self.cursor.execute("CREATE EXTENSION hmm; CREATE TEMPORARY TABLE t(body text)")
        self.cursor.execute("ALTER TABLE t ALTER body SET STORAGE EXTERNAL; SET jit = off")

    def __call__(self, job: Job) -> Timer | None:
        configuration = {"words": "hmm", "units": "hmm_units"}.get(job.operation)
        if configuration is None or job.model:
            return None
        rows = job.input.read_text("utf-8").split()
        self.cursor.execute("TRUNCATE t; INSERT INTO t SELECT unnest(%s)", (rows,))
        statement = f"SELECT count(to_tsvector('{configuration}', body)) FROM t"
        return timer_of(partial(self.cursor.execute, statement))
