"""What the tests of the SQLite and PostgreSQL extensions share."""

import random
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import TestCase

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"

Rows = Sequence[Sequence[object]]

HAN_WORDS = [
    "我们",
    "北京",
    "大学",
    "研究",
    "生命",
    "起源",
    "数据库",
    "的",
    "了",
    "中华人民共和国",
    "长江大桥",
    "頭髮",
    "𠮷野家",
]
OTHER_UNITS = ["KX350", "8.7", "résumé", "ＡＢＣ", "Straße", "2024", "😀", "👨‍👩‍👧", "🇨🇳"]
SEPARATORS = ["", "", "", "，", "。", " ", "\n", '"', "'", " (", "* ", "\\", "<"]


@dataclass
class Document:
    """Random text whose units are known without asking the library."""

    text: str
    units: list[tuple[int, int]]


def random_document(rng: random.Random, words: int) -> Document:
    document = Document("", [])
    for _ in range(words):
        is_han = rng.random() < 0.85
        for unit in rng.choice(HAN_WORDS) if is_han else [rng.choice(OTHER_UNITS)]:
            document.units.append((len(document.text), len(document.text) + len(unit)))
            document.text += unit
        document.text += rng.choice(SEPARATORS) if is_han else rng.choice(" ，。")
    return document


def random_stretches(
    rng: random.Random, documents: list[Document], count: int
) -> Iterator[tuple[int, str]]:
    """Yields a document's index, and one to twelve whole units copied from it."""
    for _ in range(count):
        index = rng.randrange(len(documents))
        units = documents[index].units[rng.randrange(len(documents[index].units)) :]
        last = units[: rng.randint(1, 12)][-1]
        yield index, documents[index].text[units[0][0] : last[1]]


def train_model(folder: Path, sentences: str) -> Path:
    """A segmenter that knows nothing but these sentences, whose words are spaced."""
    corpus, model = folder / "corpus.txt", folder / "segmenter.hmm"
    corpus.write_text(sentences * 20, encoding="utf-8")
    command = [str(BUILD / "hmm"), "train", "segmenter", str(corpus), "-o", str(model)]
    subprocess.run(command, check=True, capture_output=True)
    return model


def exports(library: Path) -> set[str]:
    command = ["nm", "--dynamic", "--defined-only", "--format=just-symbols", str(library)]
    return set(subprocess.check_output(command, text=True).split())


def check_examples(test: TestCase, page: str, run: Callable[[str], Rows]) -> None:
    """Runs the SQL blocks of a page. Lines that start with `-->` give a statement's rows."""
    blocks = re.findall(r"^```sql\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    examples = re.findall(r"(.*?;)(?: +-- .*?)?\n((?:--> [^\n]*\n)*)", "".join(blocks), re.S)
    test.assertGreater(len(examples), 5)
    for statement, shown in examples:
        rows = ["--> " + " | ".join(map(str, row)) for row in run(statement) if row[0] is not None]
        test.assertEqual(rows, shown.splitlines(), statement)
