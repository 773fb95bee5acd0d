"""Indexes each line of the text files as a row, in SQLite."""

import random
import re
import sqlite3
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from database_testing import BUILD

ROUNDS = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def han_stretches(rows: list[str], count: int) -> list[tuple[int, str]]:
    """One to eight Han characters each, with the number of their row."""
    rng = random.Random(1)
    runs = [(n, run) for n, row in enumerate(rows, 1) for run in re.findall("[一-鿿]+", row)]
    chosen = rng.choices(runs, k=count)
    return [(n, run[rng.randrange(len(run)) :][: rng.randint(1, 8)]) for n, run in chosen]


def sqlite_row(rows: list[str], tokenizer: str, stretches: list[tuple[int, str]]) -> str:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.enable_load_extension(True)
    db.load_extension(str(BUILD / "bindings/sqlite/libhmm_sqlite"))
    db.execute("CREATE TABLE rows(body)")
    db.executemany("INSERT INTO rows VALUES (?)", zip(rows, strict=True))
    db.execute(f"CREATE VIRTUAL TABLE t USING fts5(body, content=rows, tokenize='{tokenizer}')")
    rebuild = partial(db.execute, "INSERT INTO t(t) VALUES ('rebuild')")
    indexing = median(seconds(rebuild) for _ in range(ROUNDS))
    db.execute("INSERT INTO t(t) VALUES ('optimize')")
    (size,) = db.execute("SELECT sum(length(block)) FROM t_data").fetchone()

    search = "SELECT count(*) FROM t(?) WHERE rowid = ?"
    found = sum(db.execute(search, (f'"{text}"', n)).fetchone()[0] for n, text in stretches)
    # Shorter ones would be unfair: trigram gives up on them at once.
    phrases = [(f'"{text}"',) for _, text in stretches if len(text) >= 3][:1000]
    count = "SELECT count(*) FROM t(?)"
    searching = seconds(lambda: [db.execute(count, phrase).fetchone() for phrase in phrases])
    return (
        f"| `{tokenizer}` | {indexing:.2f} | {size / 1e6:.1f} | {found:,} "
        f"| {searching / len(phrases) * 1e3:.2f} |"
    )


def compare_in_sqlite(rows: list[str]) -> None:
    stretches = han_stretches(rows, 10_000)
    print("| Tokenizer | Indexing, s | Index, MB | Found of 10,000 | ms a phrase |")
    print("|---|--:|--:|--:|--:|")
    for tokenizer in "hmm", "trigram":
        print(sqlite_row(rows, tokenizer, stretches))


def main() -> None:
    text = "".join(path.read_text("utf-8") for path in sorted(Path(sys.argv[1]).glob("text/*.txt")))
    rows = [row for row in text.split("\n") if row]
    megabytes = len(text.encode()) / 1e6
    print(f"{len(rows):,} rows, {megabytes:.1f} MB\n")
    compare_in_sqlite(rows)


if __name__ == "__main__":
    main()
