"""Prints UD English-EWT as the segmenter cuts raw text, in word/TAG form.

Usage: recut_english.py TREEBANK.conllu HMM_PROGRAM

The treebank has "do n't" and "U.S." where the segmenter gives "don ' t" and "U . S .", so a tagger
must see both. A line has two sentences, since raw text is not split at full stops. Only lines whose
cuts differ from the treebank's are printed.
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path

Words = list[tuple[str, str]]
TEXT = "# text = "


def read_sentence(block: str) -> tuple[str, Words]:
    lines = block.splitlines()
    text = next(line for line in lines if line.startswith(TEXT)).removeprefix(TEXT)
    rows = (line.split("\t") for line in lines)
    return text, [(row[1], row[3]) for row in rows if row[0].isdigit()]


def tag_pieces(pieces: list[str], words: Words) -> Words:
    """A piece takes the tag of the word that holds most of it, unless it is a mark in that word."""
    owners = [word for word in words for _ in word[0]]
    tagged = []
    start = 0
    for piece in pieces:
        form, tag = Counter(owners[start : start + len(piece)]).most_common(1)[0][0]
        is_inner_mark = not piece.isalnum() and len(piece) == 1 and any(map(str.isalnum, form))
        tagged.append((piece, "PUNCT" if is_inner_mark else tag))
        start += len(piece)
    return tagged


def main() -> None:
    blocks = Path(sys.argv[1]).read_text(encoding="utf-8").strip().split("\n\n")
    sentences = [read_sentence(block) for block in blocks]
    pairs = list(zip(sentences[::2], sentences[1::2], strict=False))
    texts = "".join(f"{first[0]} {second[0]}\n" for first, second in pairs)
    cut = subprocess.check_output([sys.argv[2], "segment"], input=texts, encoding="utf-8")
    for (first, second), line in zip(pairs, cut.splitlines(), strict=True):
        words = first[1] + second[1]
        forms = [form for form, _ in words]
        pieces = line.split()
        if pieces != forms and "".join(pieces) == "".join(forms):
            tagged = " ".join(map("/".join, tag_pieces(pieces, words)))
            sys.stdout.buffer.write(f"{tagged}\n".encode())


if __name__ == "__main__":
    main()
