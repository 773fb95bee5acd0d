"""Trains NLTK's perceptron tagger, then prints its accuracy and words a second on a test file.

Usage: nltk_peer.py TRAIN.conllu TEST.conllu CACHE
Training takes a minute, so the tagger is kept in the file CACHE.
"""

import json
import random
import sys
import time
from pathlib import Path

from nltk.tag.perceptron import PerceptronTagger
from treebank import read_conllu

PASSES = 5


def trained_tagger(train: Path, cache: Path) -> PerceptronTagger:
    if not cache.exists():
        random.seed(1)
        tagger = PerceptronTagger(load=False)
        tagger.train(read_conllu(train))
        cache.write_text(json.dumps(tagger.encode_json_obj()), encoding="utf-8")
    return PerceptronTagger.decode_json_obj(json.loads(cache.read_text(encoding="utf-8")))


def main() -> None:
    train, test, cache = map(Path, sys.argv[1:])
    tagger = trained_tagger(train, cache)
    gold = read_conllu(test)
    sentences = [[word for word, _ in sentence] for sentence in gold]
    seconds = []
    for _ in range(PASSES):
        start = time.perf_counter()
        tagged = [tagger.tag(words) for words in sentences]
        seconds.append(time.perf_counter() - start)
    right = [a == b for x, y in zip(gold, tagged, strict=True) for a, b in zip(x, y, strict=True)]
    print(f"{100 * sum(right) / len(right):.2f} {len(right) / min(seconds):.0f}")


if __name__ == "__main__":
    main()
