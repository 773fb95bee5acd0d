"""Input past a limit, and small input of an awkward shape, under caps on memory and CPU."""

import os
import resource
import subprocess

from program import COINS, ProgramTest

GIB = 1 << 30
MEMORY_CAP = 256 << 20
CPU_CAP = 60  # Seconds: each case takes under one, and hours if it turns quadratic.
FIT = ("--states", "2", "-o", "fitted.json")


def set_caps() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP, CPU_CAP))
    if not os.environ.get("HMM_SANITIZE"):  # A sanitizer reserves terabytes.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


class LimitsTest(ProgramTest):
    def run_hmm(self, *arguments: str, stdin: str | bytes) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [os.environ["HMM"], *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=self.folder,
            preexec_fn=set_caps,
        )

    def long_file(self, start: bytes, size: int) -> str:
        """A sparse file, which starts as text does."""
        name = self.write("long", start.ljust(1 << 20))
        os.truncate(self.folder / name, size)
        return name

    def test_long_files(self) -> None:
        self.refused(f"limit of {GIB} bytes", "info", self.long_file(b"{", GIB + 1))
        self.refused(f"limit of {8 * GIB} bytes", "info", self.long_file(b"\x89HMM", 8 * GIB + 1))
        words = self.long_file(b"word\n", GIB + 1)
        self.refused(f"limit of {GIB} bytes", "segment", "--dict", words, "你好")
        text = self.long_file(b"head\n", 2 * GIB)
        self.refused("the limit is 2147483647", "decode", COINS, text)
        self.refused("the limit is 2147483647", "train", "tagger", text, "-o", "tagger.hmm")

    def test_endless_files(self) -> None:
        self.refused("neither a binary model", "info", "/dev/zero")
        self.refused("not UTF-8", "segment", "--dict", "/dev/zero", "你好")
        self.refused("not UTF-8", "decode", COINS, "/dev/zero")
        self.refused("not UTF-8", "decode", COINS, "/dev/zero", "--encoding", "UTF-16LE")
        self.refused("not UTF-8", "eval", "/dev/zero")

    def test_sizes(self) -> None:
        table = self.write("table.csv", "x\n1.5\n2.5\n0.5\n")
        fit = ("fit", table, "-o", "fitted.json", "--emission", "gmm")
        self.refused("the limit is 8192", *fit, "--states", "2-8193")
        self.refused("1 to 4096", *fit, "--states", "2", "--components", "4097")
        self.refused("the limit is 10000", *fit, "--states", "2", "--starts", "10001")
        self.refused("the limit is 2147483647", "sample", COINS, "--length", "2147483648")
        symbols = self.write("symbols.txt", " ".join(f"s{n}" for n in range(40000)))
        fit_symbols = ("fit", symbols, "-o", "fitted.json", "--emission", "categorical")
        self.refused("the limit is 268435456", *fit_symbols, "--states", "8192")

    def test_a_series_along_one_row(self) -> None:
        table = self.write("row.csv", ",".join(["1.5"] * 1_000_000))
        self.refused("the limit is 4096 features", "fit", table, "--emission", "gaussian", *FIT)

    def test_wide_rows_round_many_empty_ones(self) -> None:
        row = "," * 500_000 + "\n"
        table = self.write("wide.csv", f"x{row}1.5{row}" + "\n" * 1_000_000 + f"2.5{row}0.5{row}")
        self.hmm("fit", table, "--emission", "gaussian", *FIT)

    def test_a_number_of_endless_thousands(self) -> None:
        table = self.write("number.csv", "x\ty\n1\t2\n3\t4\n5\t1" + ",000" * 4_000_000)
        self.refused("is not a number", "fit", table, "--emission", "gaussian", *FIT)

    def test_a_word_of_endless_brackets(self) -> None:
        corpus = self.write("corpus.txt", "[" * 1_000_000 + "词/n" + "]" * 1_000_000)
        self.assertRegex(self.hmm("eval", corpus), r"^words +1\n")
