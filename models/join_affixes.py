"""Rewrites UD Chinese-GSDSimp with its affixes joined to their stems, as word/TAG text.

The treebank cuts 图书 馆 where the segmenter gives 图书馆, so a tagger must see both.
Only sentences that change are printed. Usage: join_affixes.py TREEBANK.conllu
"""

import sys
from pathlib import Path
from typing import NamedTuple

PREFIXES = {"PFA", "PFN"}
TAG_BY_SUFFIX = {"SFN": "NOUN", "SFV": "VERB", "SFA": "ADJ"}
#After a name these make a common noun(中国人); other suffixes make a name(北京市).
COMMON_SUFFIXES = set("人们语文话式籍裔族军版系型性化者家菜病症")


class Word(NamedTuple):
    form: str
    upos: str
    xpos: str


def read_sentence(block: str) -> list[Word]:
    rows = (line.split("\t") for line in block.splitlines())
    return [Word(row[1], row[3], row[4]) for row in rows if row[0].isdigit()]


def is_han(word: Word) -> bool:
    return all("\u4e00" <= character <= "\u9fff" for character in word.form)


def join(first: Word, second: Word) -> Word | None:
    if not (is_han(first) and is_han(second)):
        return None
    form = first.form + second.form
    if first.xpos in PREFIXES:
        return Word(form, second.upos, second.xpos)
    if second.xpos not in TAG_BY_SUFFIX:
        return None
    is_name = first.upos == "PROPN" and second.xpos == "SFN" and second.form not in COMMON_SUFFIXES
    return Word(form, "PROPN" if is_name else TAG_BY_SUFFIX[second.xpos], "")


def join_affixes(sentence: list[Word]) -> list[Word]:
    words: list[Word] = []
    for word in sentence:
        if words and (joined := join(words[-1], word)):
            words[-1] = joined
        else:
            words.append(word)
    return words


def main() -> None:
    for block in Path(sys.argv[1]).read_text(encoding="utf-8").split("\n\n"):
        sentence = read_sentence(block)
        words = join_affixes(sentence)
        if words != sentence:
            line = " ".join(f"{word.form}/{word.upos}" for word in words)
            sys.stdout.buffer.write(f"{line}\n".encode())


if __name__ == "__main__":
    main()
