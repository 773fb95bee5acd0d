"""Rewrites the GCDT and GSD treebanks as spaced text, cut as a reader would cut it.

Both follow a grammarian's convention. GSD cuts off affixes (图书 馆), surnames (刘 德华) and the
units of dates; GCDT cuts everyday function words in two (就 是, 这 个).

Usage: restyle_treebanks.py OPEN_DATA_DIR JIEBA_WORDS ICU_WORDS OUTPUT_DIR
"""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from select_words import read_rows, write_rows


class Word(NamedTuple):
    text: str
    tag: str


Sentence = list[Word]
JoinRule = Callable[[Word, Word], bool]

BRACKETS = {"-LSB-": "[", "-RSB-": "]", "-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
HAN = "[\u3400-\u9fff]"
NAME_DOT = "[·•‧]"
DIGITS = "0-9〇○零一二三四五六七八九"
DATE = re.compile(f"[{DIGITS}]{{3,4}} 年|[{DIGITS}十]{{1,3}} [月日]")
# Both treebanks cut these, and no dictionary does.
SET_PAIRS = re.compile("[这那哪一每某整各]个|[这那哪各某]种|[这那每]次|[你您]好")
# Phrases that word lists hold all the same: a count and its unit, 很 大, 放 在.
PHRASES = re.compile("[第几两一二三四五六七八九十].|[第几十].*|[很太].|.在|才能")
# jieba's tags for conjunctions, adverbs, pronouns, positions and verbs.
SHORT_WORD_TAGS = "cdrfv"
# Its tags for nouns, set phrases, idioms and places.
TERM_TAGS = {"n", "nz", "l", "i", "ns"}
# Its counts from which a word is taken to be in general use: for words of two characters and
# longer ones that ICU has too, and for terms that ICU lacks (知识产权).
MIN_COUNT_SHORT, MIN_COUNT_LONG, MIN_COUNT_TERM = 1500, 8, 350


def read_treebank(paths: Iterable[Path]) -> list[Sentence]:
    sentences = []
    for path in sorted(paths):
        for block in path.read_text(encoding="utf-8").split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines()]
            words = [Word(BRACKETS.get(r[1], r[1]), r[4]) for r in rows if r[0].isdigit()]
            if words:
                sentences.append(words)
    return sentences


def read_word_list(path: Path) -> dict[str, list[str]]:
    return {row[0]: row[1:] for row in read_rows(path)}


def common_words(jieba: dict[str, list[str]], icu: dict[str, list[str]]) -> set[str]:
    def is_common(word: str) -> bool:
        count, tag = int(jieba[word][0]), jieba[word][1]
        if len(word) == 2:
            return word in icu and count >= MIN_COUNT_SHORT and tag[0] in SHORT_WORD_TAGS
        if word in icu:
            return count >= MIN_COUNT_LONG and (len(word) <= 4 or tag == "ns")
        return count >= MIN_COUNT_TERM and len(word) <= 4 and tag in TERM_TAGS

    return {word for word in jieba if is_common(word) and not PHRASES.fullmatch(word)}


def join(sentences: list[Sentence], rule: JoinRule) -> list[Sentence]:
    """Joins neighbours from left to right. A joined word takes the tag of its last part."""
    result = []
    for sentence in sentences:
        joined = sentence[:1]
        for word in sentence[1:]:
            if rule(joined[-1], word):
                joined[-1] = Word(joined[-1].text + word.text, word.tag)
            else:
                joined.append(word)
        result.append(joined)
    return result


def is_chinese_name(left: Word, right: Word) -> bool:
    return left.tag == right.tag == "NNP" and len(left.text) == 1 and len(right.text) <= 2


def is_dotted_name(left: Word, right: Word) -> bool:
    pair = left.text[-2:] + " " + right.text[:1]
    return re.search(f"{HAN} {NAME_DOT}|{HAN}{NAME_DOT} {HAN}", pair) is not None


def is_date(left: Word, right: Word) -> bool:
    return DATE.fullmatch(left.text + " " + right.text) is not None


def has_suffix(left: Word, right: Word) -> bool:
    is_stem = re.fullmatch(f"{HAN}+", left.text) is not None
    return is_stem and right.tag.startswith("SF") and len(left.text) <= 5


def split_phrases(sentence: Sentence, listed: set[str]) -> Sentence:
    """GSD writes pairs such as 较低 and 该族 as one word."""

    def is_phrase(word: Word) -> bool:
        is_pair = re.fullmatch(f"{HAN}{HAN}", word.text) is not None
        is_graded = word.text[0] in "很太较更极越愈" and word.tag == "JJ"
        return is_pair and (is_graded or (word.text not in listed and word.tag[0] not in "NCP"))

    parts = ([Word(c, w.tag) for c in w.text] if is_phrase(w) else [w] for w in sentence)
    return [word for words in parts for word in words]


def split_prepositions(sentence: Sentence) -> Sentence:
    """GCDT joins a preposition to the verb before it (毕业于), which hides the verb."""
    words = []
    for word in sentence:
        is_joined = word.tag.startswith("V") and re.fullmatch(f"{HAN}{HAN}[于至到给在]", word.text)
        words += [Word(word.text[:2], word.tag), Word(word.text[2], "P")] if is_joined else [word]
    return words


def keep_whole(sentence: Sentence, common: set[str]) -> Sentence:
    """Joins each run of up to four words that spells a common word, the longest first."""
    joined = []
    while sentence:
        runs = ("".join(word.text for word in sentence[:n]) for n in range(4, 1, -1))
        text = next((r for r in runs if r in common or SET_PAIRS.fullmatch(r)), sentence[0].text)
        joined.append(Word(text, sentence[0].tag))
        while text:
            text, sentence = text[len(sentence[0].text) :], sentence[1:]
    return joined


def main() -> None:
    data, jieba_path, icu_path, output = (Path(argument) for argument in sys.argv[1:])
    jieba, icu = read_word_list(jieba_path), read_word_list(icu_path)
    common, listed = common_words(jieba, icu), jieba.keys() | icu.keys()

    gcdt = read_treebank(data.glob("gcdt/*/*.conllu"))
    gsd = [split_phrases(s, listed) for s in read_treebank(data.glob("zh_gsdsimp-ud-*.conllu"))]
    for rule in (is_chinese_name, has_suffix, is_dotted_name, is_date):
        gsd = join(gsd, rule)
    for name, sentences in (("gcdt.txt", gcdt), ("gsd.txt", gsd)):
        restyled = (keep_whole(split_prepositions(sentence), common) for sentence in sentences)
        write_rows(output / name, ([word.text for word in words] for words in restyled))


if __name__ == "__main__":
    main()
