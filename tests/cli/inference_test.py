import csv
import io
import itertools
import json
import math
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from program import COINS, WEATHER, ProgramTest

FLIPS = "head tail head head tail"


def coin_paths(flips):
    """The probability of the flips along each path, by enumeration."""
    model = json.loads(Path(COINS).read_text())
    seen = [model["emissions"]["symbols"].index(flip) for flip in flips.split()]
    for path in itertools.product(range(2), repeat=len(seen)):
        steps = [model["transitions"][a][b] for a, b in itertools.pairwise(path)]
        emitted = [
            model["emissions"]["probabilities"][s][o] for s, o in zip(path, seen, strict=True)
        ]
        yield (
            model["start"][path[0]] * math.prod(steps + emitted),
            [model["states"][s] for s in path],
        )


def named_model(*states):
    return {
        "states": states,
        "transitions": [[0.9, 0.1], [0.1, 0.9]],
        "emissions": {"type": "gaussian", "means": [[0], [9]], "variances": [[1], [1]]},
    }


class InferenceTest(ProgramTest):
    def test_score_prints_the_log_likelihood_first(self):
        total = sum(probability for probability, _ in coin_paths(FLIPS))
        self.assertAlmostEqual(
            float(self.hmm("score", COINS, "-", stdin=FLIPS).split()[0]), math.log(total)
        )
        both = self.hmm_json("score", COINS, "-", "--total", stdin=f"{FLIPS}\n\n{FLIPS}\n")
        self.assertAlmostEqual(both["log_likelihood"], 2 * math.log(total))

    def test_decode_gives_the_best_paths(self):
        ranked = sorted(coin_paths(FLIPS), reverse=True)
        self.assertEqual(self.hmm("decode", COINS, "-", stdin=FLIPS).split(), ranked[0][1])
        lines = self.hmm("decode", COINS, "-", "--best", "3", stdin=FLIPS).splitlines()
        self.assertEqual([line.split()[1:] for line in lines], [path for _, path in ranked[:3]])

    def test_posterior_agrees_with_enumeration(self):
        paths = list(coin_paths(FLIPS))
        rows = self.hmm_json("posterior", COINS, "-", stdin=FLIPS)["posteriors"]
        self.assertEqual(len(rows), 5)
        for step, row in enumerate(rows):
            fair = sum(p for p, path in paths if path[step] == "fair") / sum(p for p, _ in paths)
            self.assertAlmostEqual(row[0], fair)

    def test_the_forward_table_starts_from_start_times_emission(self):
        table = self.hmm_json("score", COINS, "-", "--table", "forward", stdin=FLIPS)["table"]
        self.assertAlmostEqual(math.exp(table[0][1]), 0.5 * 0.8)

    def test_bad_input_is_named(self):
        self.refused(
            'line 2: the model has no symbol "hail"', "decode", WEATHER, "-", stdin="dry\nwet hail"
        )
        self.refused("absent.txt", "decode", WEATHER, "absent.txt")
        self.refused("absent.json", "decode", "absent.json", "-")
        self.refused("is not one of", "decode", WEATHER, "-", "--format", "yaml")
        model = json.loads(Path(WEATHER).read_text())
        model["transitions"][2] = [0.4, 0.2, 0.8]
        self.refused("1.4", "info", self.write("bad.json", model))

    def test_an_impossible_sequence_scores_minus_infinity_and_does_not_decode(self):
        model = json.loads(Path(COINS).read_text())
        model["emissions"]["probabilities"] = [[1, 0], [1, 0]]
        self.write("heads.json", model)
        self.assertEqual(self.hmm("score", "heads.json", "-", stdin="head tail").split()[0], "-inf")
        self.refused("line 2", "decode", "heads.json", "-", stdin="head\nhead tail")

    def test_convert_keeps_the_model(self):
        self.hmm("convert", WEATHER, "w.hmm")
        self.hmm("convert", "w.hmm", "w.json")
        self.assertEqual(self.hmm("info", "w.json"), self.hmm("info", WEATHER))
        self.write("cut.hmm", (self.folder / "w.hmm").read_bytes()[:-9])
        self.refused("truncated", "info", "cut.hmm")

    def test_samples_follow_the_seed_and_can_be_decoded(self):
        drawn = self.hmm("sample", WEATHER, "-n", "3", "-l", "7", "--seed", "5")
        self.assertEqual(drawn, self.hmm("sample", WEATHER, "-n", "3", "-l", "7", "--seed", "5"))
        self.assertEqual(len(set(drawn.splitlines())), 3)
        self.assertEqual(len(self.hmm("decode", WEATHER, "-", stdin=drawn).split()), 21)

    def test_names_stay_text(self):
        names = ["=1+2", '<b>"a"&amp;\\N,']
        self.write("m.json", named_model(*names))
        series = "<script>\n0\n0.1\n9\n9.2\n"
        table = self.hmm(
            "decode", "m.json", "-", "--format", "csv", "--plot", "p.svg", stdin=series
        )
        states = [row["state"] for row in csv.DictReader(io.StringIO(table))]
        self.assertEqual(states, ["'=1+2"] * 2 + [names[1]] * 2)
        texts = {node.text for node in ElementTree.parse(self.folder / "p.svg").iter()}
        self.assertLessEqual({*names, "<script>"}, texts)
        self.assertIn(r'[label="<b>\"a\"&amp;amp;\\N,"]', self.hmm("info", "m.json", "--dot"))

    def test_a_plot_does_not_grow_with_the_series(self):
        self.write("m.json", named_model("low", "high"))
        series = self.hmm("sample", "m.json", "--length", "100000")
        self.hmm("decode", "m.json", "-", "--plot", "p.svg", stdin=series)
        self.assertLess((self.folder / "p.svg").stat().st_size, 200_000)
