"""The list of cases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from inputs import Inputs

FIT = "fit --from {model} --iterations 5 --tolerance -1 -o {output}"
FOR_EACH_FAMILY = {
    "viterbi": "decode {model} {input}",
    "forward": "score {model} {input}",
    "posteriors": "posterior {model} {input}",
    "sample": "sample {model} --length {steps}",
    "fit": FIT + " {input}",
}
# The family changes nothing in these but the rows of scores.
FOR_ONE_FAMILY = {
    "viterbi-batch": "decode {model} {input}.batch",
    "forward-batch": "score {model} {input}.batch",
    "posteriors-batch": "posterior {model} {input}.batch",
    "posterior-decode": "decode {model} {input} --method posterior",
    "best-paths": "decode {model} {input} --best 4",
    "table": "score {model} {input} --table forward",
    "count": FIT + " {input}.csv",
    "pair-posteriors": "",
    "sample-paths": "",
    "path-probability": "",
    "stream": "",
}


@dataclass
class Case:
    name: str
    operation: str  # what a runner is asked for
    input: Callable[[int], Path]  # of a size
    command: str = ""  # the same job as arguments of the program, if it has the feature
    model: Callable[[], Path | str] = str  # or for text, the dictionary
    program_only: bool = False  # the others would repeat another case


def text_cases(inputs: Inputs) -> Iterator[Case]:
    segment = "segment --input {input}"
    yield Case("cut", "cut", inputs.texts, segment)
    yield Case("strings", "strings", inputs.texts)
    yield Case("words", "words", inputs.texts)
    yield Case("words as JSON", "words", inputs.texts, segment + " --format json", str, True)
    for mode in "units", "index", "query":
        yield Case(mode, mode, inputs.texts, f"{segment} --mode {mode} --pairs")
    words = partial(inputs.dictionary, 1)
    yield Case("words, dictionary", "words", inputs.texts, segment + " --dict {model}", words)
    yield Case("tag", "tag", inputs.texts, "tag --input {input}")
    yield Case("load-dictionary", "load-dictionary", inputs.dictionary, "segment --dict {input} 字")
    for kind in "segmenter", "tagger":
        command = f"train {kind} {{input}} --iterations 2 -o {{output}}"
        yield Case(f"train-{kind}", f"train-{kind}", inputs.corpus, command)


def engine_cases(inputs: Inputs) -> Iterator[Case]:
    def on_series(name: str, operation: str, family: str, command: str) -> Case:
        series = partial(inputs.series, family=family)
        return Case(name, operation, series, command, partial(inputs.model, family))

    yield Case("load-model, JSON", "load-model", inputs.json_model, "sample {input}")
    yield Case("load-model, binary", "load-model", inputs.binary_model, "sample {input}")
    yield Case("stationary", "stationary", inputs.binary_model)
    for family in "categorical", "poisson", "gaussian", "full", "gmm":
        for operation, command in FOR_EACH_FAMILY.items():
            yield on_series(f"{operation}, {family}", operation, family, command)
    for operation, command in FOR_ONE_FAMILY.items():
        yield on_series(operation, operation, "categorical", command)
    sheet = on_series("forward, spreadsheet", "forward", "gaussian", "score {model} {input}.csv")
    sheet.program_only = True
    yield sheet
