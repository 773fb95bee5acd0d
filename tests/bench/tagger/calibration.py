"""Prints how often tags are right, by their confidence.

Usage: calibration.py HMM_PROGRAM (MODEL GOLD.conllu)...
"""

import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from treebank import read_conllu

BOUNDS = [0, 0.7, 0.9, 0.99, 1.01]


def outcomes(program: str, model: str, gold: str) -> list[tuple[float, bool]]:
    sentences = read_conllu(Path(gold))
    text = "".join(" ".join(word for word, _ in sentence) + "\n" for sentence in sentences)
    command = [program, "tag", "--presegmented", "--confidence", "--model", model]
    fields = subprocess.check_output(command, input=text, encoding="utf-8").split()
    answers = (field.rpartition("/")[2].split(":") for field in fields)
    tags = (tag for sentence in sentences for _, tag in sentence)
    return [(float(sure), tag == right) for (tag, sure), right in zip(answers, tags, strict=True)]


def main() -> None:
    print(
        "| Model | Confidence | Share of words | Mean confidence | Right |\n|---|---|---|---|---|"
    )
    for model, gold in zip(sys.argv[2::2], sys.argv[3::2], strict=True):
        words = outcomes(sys.argv[1], model, gold)
        for low, high in pairwise(BOUNDS):
            band = [word for word in words if low <= word[0] < high]
            sure, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(
                f"| {Path(model).stem} | {low} to {min(high, 1)} | {len(band) / len(words):.0%} "
                f"| {sure:.1%} | {right:.1%} |"
            )


if __name__ == "__main__":
    main()
