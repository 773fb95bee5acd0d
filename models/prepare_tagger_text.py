"""Turns UD Chinese-GSDSimp into the word/TAG text that the Chinese tagger learns from.

Usage: prepare_tagger_text.py TREEBANK.conllu OUT_DIR

gsd.txt is the treebank with some of what an encyclopaedia lacks: interjections, final particles
and Latin words in lower or mixed case. gsd-joined.txt has those of its sentences that change when
affixes are joined to their stems: the treebank cuts 图书 馆 where the segmenter gives 图书馆.
"""

import random
import sys
from pathlib import Path
from typing import NamedTuple

PREFIXES = {"PFA", "PFN"}
TAG_BY_SUFFIX = {"SFN": "NOUN", "SFV": "VERB", "SFA": "ADJ"}
# After a name these make a common noun (中国人); other suffixes make a name (北京市).
COMMON_SUFFIXES = set("人们语文话式籍裔族军版系型性化者家菜病症")
INTERJECTIONS = "啊 哎 哎呀 哎哟 唉 哈哈 哈哈哈 嗨 呵呵 嘿 嘿嘿 嗯 嗯嗯 哦 哦哦 噢 哇 喂 咦"
FINAL_PARTICLES = "啊吧呗啦嘛呢哦呀哟"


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


def vary_word(word: Word, draws: random.Random) -> Word:
    # Two uses cannot teach a tag, and without it a row of 16 tags has room for INTJ.
    if word.upos == "SYM":
        return word._replace(upos="PUNCT")
    if word.upos == "X" and word.form.istitle() and draws.random() < 0.4:
        return word._replace(form=draws.choice([word.form.lower(), word.form[::-1]]))
    return word


def vary(sentence: list[Word], draws: random.Random) -> list[Word]:
    words = [vary_word(word, draws) for word in sentence]
    if draws.random() < 0.05:
        interjection = Word(draws.choice(INTERJECTIONS.split()), "INTJ", "")
        words = [interjection, Word(draws.choice("，，！"), "PUNCT", ""), *words]
    if words[-1].form == "。" and draws.random() < 0.03:
        particle = Word(draws.choice(FINAL_PARTICLES), "PART", "")
        words[-1:] = [particle, Word(draws.choice("。！？"), "PUNCT", "")]
    return words


def write_sentences(path: Path, sentences: list[list[Word]]) -> None:
    lines = (" ".join(f"{word.form}/{word.upos}" for word in words) + "\n" for words in sentences)
    path.write_text("".join(lines), encoding="utf-8")


def main() -> None:
    treebank, out = map(Path, sys.argv[1:])
    draws = random.Random(1)
    blocks = treebank.read_text(encoding="utf-8").strip().split("\n\n")
    sentences = [vary(read_sentence(block), draws) for block in blocks]
    write_sentences(out / "gsd.txt", sentences)
    joined = [words for sentence in sentences if (words := join_affixes(sentence)) != sentence]
    write_sentences(out / "gsd-joined.txt", joined)


if __name__ == "__main__":
    main()
