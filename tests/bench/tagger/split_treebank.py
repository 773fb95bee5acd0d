"""Makes the inputs for learning from untagged text out of a tagged treebank.

Usage: split_treebank.py TRAIN.conllu OUT_DIR SIZE...
Writes untagged.txt (every sentence), dictionary.txt (every word with every tag that it has there),
and for each SIZE tagged-SIZE.txt (that many sentences, evenly spread).
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from treebank import read_conllu


def write_lines(path: Path, lines: Iterable[Iterable[str]]) -> None:
    path.write_text("".join(" ".join(line) + "\n" for line in lines), encoding="utf-8")


def main() -> None:
    sentences = read_conllu(Path(sys.argv[1]))
    out = Path(sys.argv[2])
    write_lines(out / "untagged.txt", ((word for word, _ in s) for s in sentences))
    tags: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        for word, tag in sentence:
            tags[word].add(tag)
    write_lines(out / "dictionary.txt", ([word, *sorted(tags[word])] for word in tags))
    for size in map(int, sys.argv[3:]):
        chosen = (sentences[i * len(sentences) // size] for i in range(size))
        write_lines(out / f"tagged-{size}.txt", (map("/".join, s) for s in chosen))


if __name__ == "__main__":
    main()
