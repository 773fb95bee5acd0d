"""Makes the input files. Each function takes a size: 0 is tiny, 1 usual and 2 ten times that."""

import json
import random
import re
import subprocess
from array import array
from dataclasses import dataclass
from functools import cache
from pathlib import Path

STATES, SYMBOLS, FEATURES, COMPONENTS = 6, 40, 4, 3
STEPS = (10, 20_000, 200_000)


def distribution(rng: random.Random, length: int, favourite: int | None = None) -> list[float]:
    weights = [rng.random() ** 2 + 0.01 + length * (i == favourite) for i in range(length)]
    total = sum(weights)
    return [weight / total for weight in weights]


def emissions(rng: random.Random, family: str, states: int) -> dict[str, object]:
    def vectors(count: int) -> list[list[float]]:
        return [[rng.uniform(1, 9) for _ in range(FEATURES)] for _ in range(count)]

    each = range(states)
    match family:
        case "categorical":
            return {"type": family, "probabilities": [distribution(rng, SYMBOLS) for _ in each]}
        case "poisson":
            return {"type": family, "rates": vectors(states)}
        case "gaussian":
            return {"type": family, "means": vectors(states), "variances": vectors(states)}
        case "full":
            matrix = [[0.5 ** abs(i - j) for j in range(FEATURES)] for i in range(FEATURES)]
            return {"type": "gaussian", "means": vectors(states), "covariances": [matrix] * states}
    return {
        "type": family,
        "weights": [distribution(rng, COMPONENTS) for _ in each],
        "means": [vectors(COMPONENTS) for _ in each],
        "variances": [vectors(COMPONENTS) for _ in each],
    }


@cache
def tagged_sentences(data: Path) -> list[str]:
    return (data / "measure/peoples_daily_199801.txt").read_text("utf-8").splitlines()


@cache
def words(data: Path) -> list[str]:
    return re.findall(r"\[?(\S+)/\S+", "\n".join(tagged_sentences(data)))


@dataclass
class Inputs:
    data: Path
    folder: Path
    program: Path

    def write(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("\n".join([*lines, ""]), "utf-8")
        return self.folder / name

    def texts(self, size: int) -> Path:
        """A text on each line, in UTF-8; and beside it, the same in UTF-16."""
        count, length = ((3000, 10), (300, 600), (300, 6000))[size]
        if not (path := self.folder / f"texts{size}").exists():
            text = "".join(words(self.data))
            self.write(path.name, [text[i * length : (i + 1) * length] for i in range(count)])
            path.with_suffix(".utf16").write_bytes(path.read_text("utf-8").encode("utf-16-le"))
        return path

    def dictionary(self, size: int) -> Path:
        """Pairs of neighbouring words, so that they match often."""
        known = words(self.data)
        places = random.Random(size).sample(range(len(known) - 1), (10, 10_000, 100_000)[size])
        pairs = [known[i] + known[i + 1] for i in places]
        return self.write(f"words{size}", [re.sub(r"\W", "的", pair) for pair in pairs])

    def corpus(self, size: int) -> Path:
        sentences = tagged_sentences(self.data)[:1000]
        random.Random(0).shuffle(sentences)
        return self.write(f"corpus{size}", sentences[: (2, 100, 1000)[size]])

    def model(self, family: str, states: int = STATES) -> Path:
        rng = random.Random(states)
        model = {
            "transitions": [distribution(rng, states, state) for state in range(states)],
            "emissions": emissions(rng, family, states),
        }
        return self.write(f"{family}-{states}.json", [json.dumps(model)])

    def json_model(self, size: int) -> Path:
        return self.model("gaussian", (3, 100, 316)[size])

    def binary_model(self, size: int) -> Path:
        source = self.json_model(size)
        subprocess.run([self.program, "convert", source, source.with_suffix(".hmm")], check=True)
        return source.with_suffix(".hmm")

    def series(self, size: int, family: str) -> Path:
        """One sequence: as arrays for the bindings, and in each layout that the program reads."""
        if (path := self.folder / f"{family}{size}").exists():
            return path
        command = [str(self.program), "sample", str(self.model(family)), "--with-states"]
        table = subprocess.check_output([*command, "-l", str(STEPS[size])], text=True)
        header, *rows = (line.split("\t")[1:] for line in table.splitlines())
        cells = [cell for row in rows for cell in row[:-1]]
        whole = family in ("categorical", "poisson")
        values = array("i", map(int, cells)) if whole else array("d", map(float, cells))
        path.with_suffix(".values").write_bytes(values.tobytes())
        path.with_suffix(".states").write_bytes(array("i", (int(r[-1]) for r in rows)).tobytes())
        if family == "categorical":
            self.write(f"{path.name}.csv", [",".join(row) for row in [header, *rows]])
            tens = [" ".join(cells[i : i + 10]) for i in range(0, len(cells), 10)]
            self.write(f"{path.name}.batch", tens)
            return self.write(path.name, [" ".join(cells)])
        if family == "gaussian":
            sheet = ['"' + '";"'.join(row[:-1]).replace(".", ",") + '"\r' for row in rows]
            self.write(f"{path.name}.csv", ["\ufeff" + ";".join(header[:-1]) + "\r", *sheet])
        return self.write(path.name, [",".join(row[:-1]) for row in [header, *rows]])
