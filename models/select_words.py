"""Chooses the words and character mappings worth a place in a shipped model.

Usage: select_words.py JIEBA_DICT DIR, where DIR holds what word_lists.sh has extracted.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

# jieba gives this count or less to entries that it never met in text. Most are phrases.
UNSEEN = 3
# Its tags for idioms, places, foreign names and other proper nouns, which are words all the same.
WORD_TAGS = {"i", "ns", "nrt", "nz"}
# Rarer entries that only ICU has are mostly Japanese names.
MIN_ICU_ONLY_COUNT = 400_000
# Common entries of two characters that jieba tags as names, which are easily cut in two (华为).
NAME_TAGS, MIN_NAME_COUNT = {"nr", "nrt", "ns", "nz"}, 200
# The one regional variant to be folded although simplified text uses it too (著名).
ASPECT_MARKER = "著"


def read_rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text(encoding="utf-8").splitlines()]


def write_rows(path: Path, rows: Iterable[Iterable[str]]) -> None:
    path.write_text("".join(" ".join(row) + "\n" for row in rows), encoding="utf-8")


def character_map(folder: Path) -> dict[str, str]:
    """Standard traditional forms, then those of Taiwan and Hong Kong (看著 for 看着)."""
    simplified = {row[0]: row[1] for row in read_rows(folder / "TSCharacters.txt")}
    for table in ("TWVariantsRev.txt", "HKVariantsRev.txt"):
        for variant, standard, *_ in read_rows(folder / table):
            if variant == ASPECT_MARKER or not is_simplified(variant):
                simplified.setdefault(variant, simplified.get(standard, standard))
    return {source: target for source, target in simplified.items() if source != target}


def is_simplified(word: str) -> bool:
    """GB 2312 lacks traditional and Japanese forms."""
    return word.encode("gb2312", "ignore").decode("gb2312") == word


def main() -> None:
    jieba, folder = read_rows(Path(sys.argv[1])), Path(sys.argv[2])
    characters = character_map(folder)
    table = str.maketrans(characters)
    icu: dict[str, int] = {}
    for spelling, count in read_rows(folder / "icu_all.txt"):
        word = spelling.translate(table)
        icu[word] = max(icu.get(word, 0), int(count))

    def is_wanted(word: str, count: str, tag: str) -> bool:
        is_attested = int(count) > UNSEEN or word.translate(table) in icu
        return is_attested or len(word) <= 2 or tag in WORD_TAGS

    jieba = [row for row in jieba if is_wanted(*row)]
    listed = {row[0].translate(table) for row in jieba}
    listed |= {w for w, n in icu.items() if n >= MIN_ICU_ONLY_COUNT and is_simplified(w)}
    write_rows(folder / "characters.txt", characters.items())
    write_rows(folder / "jieba.txt", jieba)
    names = (w for w, n, tag in jieba if tag in NAME_TAGS and int(n) >= MIN_NAME_COUNT)
    write_rows(folder / "names.txt", ([name] for name in names if len(name) == 2))
    write_rows(folder / "icu.txt", ((w, str(n)) for w, n in icu.items() if w in listed))


if __name__ == "__main__":
    main()
