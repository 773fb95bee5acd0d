"""Scores every segmenter's output with one scorer, and prints Markdown tables.

Usage: accuracy.py HMM_PROGRAM DATA_DIR WORK_DIR, where WORK_DIR holds the word lists.
"""

import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from pathlib import Path

Lines = list[str]
Segmenter = Callable[[Lines], Lines]

ADAPTING_SENTENCES = 300
LUCENE = Path("/usr/share/java")
JIEBA = "import jieba, sys\nfor line in sys.stdin: print(*jieba.cut(line.strip()))"


def command_filter(*command: str | Path) -> Segmenter:
    def run(lines: Lines) -> Lines:
        text = "".join(line + "\n" for line in lines)
        done = subprocess.run(
            command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True
        )
        return done.stdout.removesuffix("\n").split("\n")

    return run


def read_lines(path: Path) -> Lines:
    return [line for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def read_conllu(paths: Iterable[Path]) -> Lines:
    blocks = (block for path in sorted(paths) for block in path.read_text("utf-8").split("\n\n"))
    words = (re.findall(r"^\d+\t([^\t]+)", block, re.MULTILINE) for block in blocks)
    return [" ".join(sentence) for sentence in words if sentence]


def spans(spaced: str) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, spaced.split()), initial=0)))


def f1(segmenter: Segmenter, gold: Lines) -> str:
    """The gold words are run together, with a space left between two that are Latin or digits."""
    texts = [re.sub(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])", "", " ".join(g.split())) for g in gold]
    correct = words = 0
    for wanted, found in zip(gold, segmenter(texts), strict=True):
        if "".join(wanted.split()) != "".join(found.split()):
            sys.exit(f"the text was changed: {found}")
        correct += len(spans(wanted) & spans(found))
        words += len(wanted.split()) + len(found.split())
    return f"{200 * correct / words:.1f}"


def print_table(title: str, tests: dict[str, Lines], systems: dict[str, Segmenter]) -> None:
    print(f"\n| {title} | {' | '.join(tests)} |\n|---|{'---:|' * len(tests)}")
    for name, segmenter in systems.items():
        print(f"| {name} | {' | '.join(f1(segmenter, gold) for gold in tests.values())} |")


class Program:
    def __init__(self, path: Path, work: Path) -> None:
        self.path, self.work = path, work
        self.default = command_filter(path, "segment")
        self.models: list[Path] = []

    def trained(self, corpus: Lines, *options: str | Path) -> Segmenter:
        source, model = self.work / "corpus.txt", self.work / f"{len(self.models)}.hmm"
        self.models.append(model)
        source.write_text("\n".join(corpus), encoding="utf-8")
        subprocess.run([self.path, "train", "segmenter", source, *options, "-o", model], check=True)
        return command_filter(self.path, "segment", "--model", model)


def print_domain_table(hmm: Program, gcdt: Path, lists: Iterable[str]) -> None:
    """One convention throughout, so that a loss on the old genres is forgetting."""
    academic = read_conllu(gcdt.glob("*/gcdt_academic_*"))
    others = {
        part: read_conllu(p for p in gcdt.glob(f"{part}/*") if "academic" not in p.name)
        for part in ("train", "dev", "test")
    }
    systems = {"before": hmm.trained(others["train"], *lists)}
    few = academic[::2]
    systems[f"after {len(few)} academic sentences"] = hmm.trained(few, "--from", hmm.models[-1])
    tests = {
        "Other academic sentences": academic[1::2],
        "Old genres": others["dev"] + others["test"],
    }
    print_table("Trained on GCDT's other genres", tests, systems)


def main() -> None:
    path, data, work = (Path(argument) for argument in sys.argv[1:])
    hmm = Program(path, work)
    pku, cityu = (read_lines(data / f"measure/{name}_test_gold.txt") for name in ("pku", "cityu"))
    daily = read_lines(data / "measure/peoples_daily_199801.txt")
    lists = ("--word-list", str(work / "jieba.txt"), "--word-list", str(work / "icu.txt"))
    jars = ":".join(str(jar) for jar in sorted(LUCENE.glob("lucene-*-8*.jar")))
    smartcn = Path(__file__).with_name("SmartcnWords.java")

    stock = {
        "libhmm": hmm.default,
        "jieba": command_filter(sys.executable, "-X", "utf8", "-c", JIEBA),
        "smartcn": command_filter("java", "-cp", jars, smartcn),
    }
    print_table("Stock model", {"PKU": pku, "CityU": cityu}, stock)

    trained = {
        "`counts`": hmm.trained(daily, "--method", "counts"),
        "`context`": hmm.trained(daily),
        "`context`, with word lists": hmm.trained(daily, *lists),
    }
    print_table("Trained on People's Daily", {"PKU": pku}, trained)

    sentences = [sentence for line in daily for sentence in re.split("(?<=。/w) ", line.strip())]
    few_daily = sentences[:: len(sentences) // ADAPTING_SENTENCES][:ADAPTING_SENTENCES]
    few_cityu, other_cityu = cityu[:ADAPTING_SENTENCES], cityu[ADAPTING_SENTENCES:]
    adapted = {
        "nothing": hmm.default,
        "People's Daily": hmm.trained(few_daily, "--from", "default"),
        "People's Daily, with word lists": hmm.trained(few_daily, "--from", "default", *lists),
        "CityU": hmm.trained(few_cityu, "--from", "default"),
    }
    title = f"Default, adapted on {ADAPTING_SENTENCES} sentences of"
    print_table(title, {"PKU": pku, "Rest of CityU": other_cityu}, adapted)
    print_domain_table(hmm, data / "open/gcdt", lists)


if __name__ == "__main__":
    main()
