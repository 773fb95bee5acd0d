"""Follows each sentence of a spaced corpus with copies in which some words are swapped for others
of their kind. The treebanks are small: the copies show the trainer more idioms, long numerals,
words of one character, and names that no word list holds.

Usage: vary_sentences.py CORPUS COPIES LISTS_DIR JIEBA_DICT >OUTPUT
"""

import random
import re
import sys
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

from select_words import read_rows

PERSON, STRANGER, SHORT = "person", "stranger", "short "
# jieba's tags, by the places in a sentence that they can take.
KINDS = {
    "noun": "n nz vn j",
    "predicate": "v i l a z",
    "adverb": "d",
    "place": "ns nt",
    "setting": "t s",
    PERSON: "nr nrt nrfg",
}
KIND_OF_TAG = {tag: kind for kind, tags in KINDS.items() for tag in tags.split()}
MIN_COUNT, MIN_SHORT_COUNT = 8, 100
# A surname starts this many names. Names are these shares of the entries that a surname starts, and
# of those that hold a character of a given name.
MIN_NAMES, MIN_SURNAME_SHARE, MIN_GIVEN_SHARE = 100, 0.5, 0.04
# A character that stands alone this often is more likely a name's neighbour than a part of it.
MIN_FREE_COUNT = 20_000
STRANGER_CHANCE = 0.6
SWAP_CHANCE = SHORT_NAME_CHANCE = NUMERAL_CHANCE = 0.3
# Speech has more words of one character than the treebanks' prose.
SHORT_CHANCE = 0.25
SHORT_KINDS = ("noun", "predicate", "adverb")
HAN_DIGITS = [str.maketrans("0123456789", zero + "一二三四五六七八九") for zero in "〇○零"]


def han_numeral(number: int) -> str:
    """From 1 to 99999: 一百零三, 十二."""
    digits = str(number).translate(HAN_DIGITS[2])
    units = ["万", "千", "百", "十", ""][-len(digits) :]
    text = "".join(d if d == "零" else d + unit for d, unit in zip(digits, units, strict=True))
    return re.sub("^一十", "十", re.sub("零+", "零", text).rstrip("零"))


def likely_names(rows: list[list[str]]) -> list[str]:
    """Many of jieba's rare names are a name and the next character, or no name at all."""
    names = [word for word, _, tag in rows if tag == "nr" and len(word) == 3]
    free = {word for word, count, _ in rows if len(word) == 1 and int(count) > MIN_FREE_COUNT}
    starts = Counter(word[0] for word, _, _ in rows)
    surnames = {
        first
        for first, count in Counter(name[0] for name in names).items()
        if count >= max(MIN_NAMES, starts[first] * MIN_SURNAME_SHARE)
    }
    names = [name for name in names if name[0] in surnames and not free & {name[0], name[2]}]
    uses = Counter(character for word, _, _ in rows for character in word)
    given = Counter(character for name in names for character in name[1:])
    return [n for n in names if all(given[c] >= uses[c] * MIN_GIVEN_SHARE for c in n[1:])]


class Swapper:
    def __init__(self, lists: Path, full_jieba: Path) -> None:
        self.random = random.Random(1)
        jieba = read_rows(lists / "jieba.txt")
        icu = {row[0] for row in read_rows(lists / "icu.txt")}
        self.kinds = {word: KIND_OF_TAG.get(tag) for word, _, tag in jieba if len(word) > 1}
        weighted: dict[str, dict[str, float]] = defaultdict(dict)
        for word, count, tag in jieba:
            kind = self.kinds.get(word)
            is_word = word in icu and (len(word) < 5 or kind == PERSON)
            if kind and is_word and int(count) >= MIN_COUNT:
                weighted[kind][word] = int(count) ** 0.5
            elif len(word) == 1 and int(count) >= MIN_SHORT_COUNT and tag in KIND_OF_TAG:
                weighted[SHORT + KIND_OF_TAG[tag]][word] = int(count) ** 0.5
        names = likely_names(read_rows(full_jieba))
        weighted[STRANGER] = {n: 1 for n in names if n not in self.kinds and n[:2] not in icu}
        self.pools = {k: (list(w), list(accumulate(w.values()))) for k, w in weighted.items()}

    def draw(self, kind: str) -> str:
        words, weights = self.pools[kind]
        return self.random.choices(words, cum_weights=weights)[0]

    def swap(self, word: str) -> str:
        kind = PERSON if word in ("他", "她") else self.kinds.get(word)
        if kind == PERSON and self.random.random() < STRANGER_CHANCE:
            name = self.draw(STRANGER)
            is_short = self.random.random() < SHORT_NAME_CHANCE and name[::2] not in self.kinds
            return name[::2] if is_short else name
        if kind and self.random.random() < SWAP_CHANCE:
            is_short = kind in SHORT_KINDS and self.random.random() < SHORT_CHANCE
            return self.draw(SHORT + kind if is_short else kind)
        if re.fullmatch("[0-9]{4}年", word) and self.random.random() < NUMERAL_CHANCE:
            return word.translate(self.random.choice(HAN_DIGITS))
        is_number = re.fullmatch("第?[0-9]+|第[一二三四五六七八九十]+", word)
        if is_number and self.random.random() < NUMERAL_CHANCE:
            is_ordinal = word.startswith("第")
            number = int(10 ** self.random.uniform(1, 3.2 if is_ordinal else 4.9))
            return "第" * is_ordinal + han_numeral(number)
        return word

    def vary(self, words: list[str]) -> list[str]:
        """A swap is undone if it spells a listed word with a neighbour."""
        varied = list(words)
        for i, word in enumerate(words):
            new = self.swap(word)
            pairs = ("".join(varied[i - 1 : i]) + new, new + "".join(words[i + 1 : i + 2]))
            varied[i] = word if any(p != new and p in self.kinds for p in pairs) else new
        return varied


def main() -> None:
    corpus, copies, lists, full_jieba = sys.argv[1:]
    swapper = Swapper(Path(lists), Path(full_jieba))
    for words in read_rows(Path(corpus)):
        print(*words)
        for _ in range(int(copies)):
            print(*swapper.vary(words))


if __name__ == "__main__":
    main()
