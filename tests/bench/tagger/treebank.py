"""Reads the words and UPOS tags of a CoNLL-U file."""

from pathlib import Path

Sentence = list[tuple[str, str]]


def read_conllu(path: Path) -> list[Sentence]:
    sentences = []
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = (line.split("\t") for line in block.splitlines())
        sentences.append([(row[1], row[3]) for row in rows if row[0].isdigit()])
    return [sentence for sentence in sentences if sentence]
