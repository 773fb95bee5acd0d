"""Turns the output of `go test -bench` into a table of medians."""

import re
import sys
from collections import defaultdict
from statistics import median

BASELINES = {"Cut": "C", "cgo": "C", "AppendCut": "C", "AppendTokens": "C,terms"}

runs: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
for line in sys.stdin:
    if name := re.match(r"Benchmark(\w+)/([^\s#-]+)\S*\s+\d+\s", line):
        for value, unit in re.findall(r"([\d.]+) (\S+)", line[name.end() :]):
            runs[name[1], name[2]][unit].append(float(value))


def ratio(texts: str, call: str, other: str) -> float:
    """Compares within each round, as the machine's speed drifts between them."""
    pairs = zip(runs[texts, call]["MB/s"], runs[texts, other]["MB/s"], strict=True)
    return median(ours / theirs for ours, theirs in pairs)


print("| Input | Call | MB/s | ns a call | Allocations a call | Times gojieba | Share of C |")
print("|---|---|--:|--:|--:|--:|--:|")
for (texts, call), units in runs.items():
    speed, calls = median(units["MB/s"]), units["calls/op"][0]
    share = f"{ratio(texts, call, BASELINES[call]):.0%}" if call in BASELINES else ""
    print(
        f"| {texts} | `{call}` | {speed:.0f} | {median(units['ns/op']) / calls:.0f} "
        f"| {median(units['allocs/op']) / calls:.3g} | {ratio(texts, call, 'gojieba.Cut'):.1f} "
        f"| {share} |"
    )
