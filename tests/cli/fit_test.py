import json
import math

from program import ProgramTest

TRUTH = {
    "states": ["calm", "busy"],
    "transitions": [[0.95, 0.05], [0.1, 0.9]],
    "emissions": {"type": "poisson", "rates": [[3], [20]]},
}


class FitTest(ProgramTest):
    def sample(self, *options):
        truth = self.write("truth.json", TRUTH)
        return self.write("data.tsv", self.hmm("sample", truth, "-n", "4", "-l", "300", *options))

    def saved(self):
        return json.loads((self.folder / "m.json").read_text())

    def test_bic_finds_the_number_of_states_and_their_rates(self):
        fits = self.hmm_json(
            "fit", self.sample(), "--states", "1-3", "--emission", "poisson", "-o", "m.json"
        )
        self.assertEqual([fit["saved"] for fit in fits], [False, True, False])
        low, high = sorted(rate for (rate,) in self.saved()["emissions"]["rates"])
        self.assertAlmostEqual(low, 3, delta=0.3)
        self.assertAlmostEqual(high, 20, delta=1)
        scored = self.hmm_json("score", "m.json", "data.tsv", "--total")
        self.assertAlmostEqual(scored["log_likelihood"], fits[1]["log_likelihood"], places=6)

    def test_frozen_emissions_are_those_of_the_family(self):
        further = ("fit", self.sample(), "--from", "truth.json", "-o", "m.json", "--freeze")
        self.hmm(*further, "emissions")
        self.assertEqual(self.saved()["emissions"]["rates"], TRUTH["emissions"]["rates"])
        self.assertNotEqual(self.saved()["transitions"], TRUTH["transitions"])
        self.refused("lacks", *further, "means")

    def test_an_option_of_another_family_is_refused(self):
        poisson = ("fit", self.sample(), "--emission", "poisson", "--states", "2", "-o", "m.json")
        for option in (("--components", "2"), ("--covariance", "full"), ("--unknown",)):
            self.refused(f"{option[0]} is for", *poisson, *option)

    def test_a_model_replaces_only_a_model(self):
        truth, notes = self.write("truth.json", TRUTH), self.write("notes.txt", "mine")
        self.refused("remove it first", "convert", truth, notes)
        self.assertEqual((self.folder / notes).read_text(), "mine")
        self.refused("must be a file", "convert", truth, "-")
        self.hmm("convert", truth, "m.json")
        self.hmm("convert", truth, "m.json")

    def test_fasta_gives_a_sequence_for_each_record(self):
        data = self.write("dna.fa", ">one\nACG\nTT\n\n>two b\nGGCA\n")
        fit = ("fit", data, "--characters", "--emission", "categorical", "--states", "1")
        self.hmm(*fit, "--unknown", "--smoothing", "1", "-o", "m.json")
        self.assertEqual(self.saved()["emissions"]["symbols"], [*"ACGT", "<unk>"])
        self.assertEqual(self.hmm("decode", "m.json", data, "--characters"), "0 0 0 0 0\n0 0 0 0\n")
        self.refused("--characters", "decode", "m.json", "-", stdin="ACGT\n")

    def test_symbols_with_blanks_are_sampled_as_a_table(self):
        sky = {"type": "categorical", "symbols": ["no rain", "rain"], "probabilities": [[0.5, 0.5]]}
        model = self.write("sky.json", {"transitions": [[1]], "emissions": sky})
        drawn = self.hmm("sample", model, "-l", "10")
        scored = self.hmm_json("score", model, "-", "--total", stdin=drawn)
        self.assertAlmostEqual(scored["log_likelihood"], 10 * math.log(0.5))

    def test_a_state_column_is_counted(self):
        table = "symbol,state\nb,Y\na,X\na,X\nb,X\nb,Y\n"
        self.hmm("fit", "-", "--emission", "categorical", "-o", "m.json", stdin=table)
        model = self.saved()
        self.assertEqual(model["states"], ["X", "Y"])
        self.assertEqual(model["transitions"], [[2 / 3, 1 / 3], [1, 0]])
        self.assertEqual(model["emissions"]["probabilities"], [[2 / 3, 1 / 3], [0, 1]])

    def test_a_few_labels_name_the_states(self):
        header, *rows = (self.folder / self.sample("--with-states")).read_text().splitlines()
        rows = [
            row if at % 20 == 0 else row.rsplit("\t", 1)[0] + "\t" for at, row in enumerate(rows)
        ]
        self.hmm(
            "fit", "-", "--emission", "poisson", "-o", "m.json", stdin="\n".join([header, *rows])
        )
        rates = dict(zip(self.saved()["states"], self.saved()["emissions"]["rates"], strict=True))
        self.assertAlmostEqual(rates["busy"][0], 20, delta=1)

    def test_frozen_parameters_stay(self):
        self.hmm(
            "fit", self.sample(), "--from", "truth.json", "--freeze", "start,rates", "-o", "m.json"
        )
        self.assertEqual(self.saved()["emissions"]["rates"], [[3], [20]])
        self.assertNotEqual(self.saved()["transitions"], TRUTH["transitions"])

    def test_left_to_right_never_goes_back(self):
        series = " ".join(str(level + step % 3 / 10) for level in (9, 1, 5) for step in range(20))
        options = ("--states", "3", "--emission", "gaussian", "--left-to-right", "-o", "m.json")
        self.hmm("fit", "-", *options, stdin=series)
        self.assertEqual(
            self.hmm("decode", "m.json", "-", stdin=series).split(), sorted("012" * 20)
        )

    def test_bad_requests_lose_nothing(self):
        data = self.sample()
        before = (self.folder / data).read_bytes()
        poisson = ("--emission", "poisson", "--states")
        self.refused("would overwrite the input", "fit", data, *poisson, "2", "-o", data)
        self.assertEqual((self.folder / data).read_bytes(), before)
        self.refused("folder does not exist", "fit", data, *poisson, "2", "-o", "absent/m.json")
        self.refused("a range such as 2-6", "fit", data, *poisson, "6-2", "-o", "m.json")
        self.refused("limit is 8192", "fit", data, *poisson, "99999", "-o", "m.json")
        self.refused(
            "line 3: 2.5 is not a count",
            "fit",
            "-",
            *poisson,
            "2",
            "-o",
            "m.json",
            stdin="n\n1\n2.5\n",
        )
        symbols = ("--emission", "categorical", "--states", "2", "-o", "m.json")
        self.refused("--layout table", "fit", "-", *symbols, stdin="a\nb\na\n")
        self.refused("looks like a table", "fit", "-", *symbols, stdin="1,a\n2,b\n")
        runs = "unit,x\n" + "".join(f"{row // 5},{row % 4}\n" for row in range(20))
        self.refused("may name sequences", "fit", "-", *poisson, "2", "-o", "m.json", stdin=runs)
