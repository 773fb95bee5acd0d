import math

from program import COINS, ProgramTest

# One standard normal state: the log-likelihood gives away the values that were read.
PROBE = {
    "states": ["s"],
    "transitions": [[1]],
    "emissions": {"type": "gaussian", "means": [[0]], "variances": [[1]]},
}
CLEAN = "year,flow\n2001,1.5\n2002,-2.25\n2003,1200\n2004,0.5\n"
VALUES = [1.5, -2.25, 1200, 0.5]

SAME_AS_CLEAN = {
    "clean": CLEAN,
    "BOM, CRLF and no last line end": "\ufeff" + CLEAN.strip().replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned by blanks": CLEAN.replace(",", "    "),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "German thousands": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "a title": "Flow of the river\n\n" + CLEAN,
    "a padded title": "Flow of the river,\n,\n" + CLEAN,
    "units": CLEAN.replace("flow\n", "flow\n-,(m3/s)\n"),
    "a comment": "# made by a, b, c\n" + CLEAN,
    "Excel's delimiter line": "sep=;\n" + CLEAN.replace(",", ";"),
    "quotes and blanks": '"year", "flow"\n"2001", " 1.5"\n2002 , -2.25\n2003,1200\n2004,.5\n',
    "empty rows": CLEAN.replace("2003", "\n,\n2003") + "\n\n,\n",
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "missing values": CLEAN + "2005,\n2006,NA\n2007,#N/A\n",
    "dates": "day,flow\n2024-01-01,1.5\n2024-01-02,-2.25\n2024-01-05,1200\n2024-02-01,0.5\n",
    "notes on two lines": 'note,flow\n"a\nb",1.5\n"c ""d""",-2.25\ne,1200\n,0.5\n',
    "pandas's index": ",flow\n0,1.5\n1,-2.25\n2,1200\n3,0.5\n",
    "R's row names": '"year" "flow"\n"1" 1 1.5\n"2" 2 -2.25\n"3" 3 1200\n"4" 4 0.5\n',
    "one column": "flow\n1.5\n-2.25\n1200\n0.5\n",
    "no header": "1.5\n-2.25\n1200\n0.5\n",
    "one line": "1.5 -2.25 1200 0.5\n",
    "wide characters": CLEAN.replace("1200", "\u3000１２００").replace("-", "\u2212"),
}

REFUSED = {
    'line 3: "2.2x" is not a number': CLEAN.replace("-2.25", "2.2x"),
    'line 2: "l.5" is not a number': CLEAN.replace("1.5", "l.5"),
    'line 4: "inf" is not a number': CLEAN.replace("1200", "inf"),
    "line 4: this row has 3 cells": CLEAN.replace("1200", "1,200"),
    'line 2: "1,500" may have decimals or thousands': "year;flow\n2001;1,500\n2002;963\n",
    'line 2: "1.500" may have decimals or thousands': "year\tflow\n2001\t1.500\n2002\t963\n",
    "line 3: an empty row may be": "flow\n1.5\n\n2.5\n",
    "line 2: this may be two columns, or one": "flow\n1,5\n2,25\n3,5\n",
    'line 6: "Total" looks like a summary': CLEAN + "Total,1199.75\n",
    "line 2: a quote is never closed": CLEAN.replace("1.5", '"1.5'),
    "line 1: not UTF-8": CLEAN.encode("utf-16"),
    "the table gives 2": "a,b\n1.5,2\n3,1\n2,7\n",
    "a header, but no rows": "year,flow\n",
}


class TableTest(ProgramTest):
    def check_reads(self, values, table, *options):
        result = self.hmm_json(
            "score", self.write("m.json", PROBE), "-", "--total", *options, stdin=table
        )
        wanted = sum(-(x * x + math.log(2 * math.pi)) / 2 for x in values)
        self.assertAlmostEqual(result["log_likelihood"], wanted, places=6)
        return result["steps"]

    def test_tables_as_people_save_them(self):
        for name, table in SAME_AS_CLEAN.items():
            with self.subTest(name):
                self.assertEqual(self.check_reads(VALUES, table), 7 if "missing" in name else 4)

    def test_doubt_gets_a_message(self):
        for message, table in REFUSED.items():
            with self.subTest(message):
                self.refused(message, "score", self.write("m.json", PROBE), "-", stdin=table)

    def test_times_that_are_numbers_are_no_observations(self):
        for title, times in {
            "trade": (20261231, 20270104, 20270104),
            "when": (1798761600, 1798761671, 1798765000),
            "start_time": (9, 4, 1),
        }.items():
            rows = "".join(f"{time},{flow}\n" for time, flow in zip(times, (1, 7, 2), strict=True))
            self.check_reads([1, 7, 2], f"{title},flow\n{rows}")
        self.check_reads([9, 1, 4], "year,wait_time\n2001,9\n2002,1\n2003,4\n")

    def test_several_sequences_are_not_joined_unasked(self):
        named = self.write(
            "m.json", PROBE | {"emissions": PROBE["emissions"] | {"features": ["x"]}}
        )
        runs = "patient,x\n" + "".join(f"p{row // 4},{row % 3}\n" for row in range(8))
        turns = "date,share,x\n" + "".join(
            f"2027-01-0{row // 2 + 1},{'AB'[row % 2]},{row % 3}\n" for row in range(8)
        )
        for table in (runs, turns):
            self.refused("--sequence", "score", named, "-", stdin=table)
            said = self.run_hmm("score", named, "-", "--columns", "x", stdin=table)
            self.assertEqual(said.returncode, 0)
            self.assertIn("all rows are one sequence", said.stderr.decode())

    def test_time_that_goes_back_is_pointed_out(self):
        model = self.write("m.json", PROBE)
        for days, wanted in {"931": "runs backwards", "193": "is out of order"}.items():
            table = "date,x\n" + "".join(f"2027/1/{day},0.5\n" for day in days)
            self.assertIn(wanted, self.run_hmm("score", model, "-", stdin=table).stderr.decode())
        table = "date,x\n2026/12/31,1\n2027/1/9,7\n2027/1/10,2\n"
        self.assertNotIn(b"order", self.run_hmm("score", model, "-", stdin=table).stderr)

    def test_lines_that_may_be_a_table_are_refused(self):
        flips = "head\ntail\nhead\n"
        self.refused("--layout", "decode", COINS, "-", stdin=flips)
        self.assertEqual(
            self.hmm("score", COINS, "-", "--layout", "lines", stdin=flips).count("\n"), 3
        )
        self.refused("--layout", "decode", self.write("m.json", PROBE), "-", stdin="1 2\n" * 8)

    def test_options_settle_the_doubt(self):
        self.check_reads([1.5, 963], "year;flow\n2001;1,500\n2002;963\n", "--decimal", "comma")
        self.check_reads([1500, 963], "year;flow\n2001;1,500\n2002;963\n", "--decimal", "point")
        self.check_reads([1.5, 2.25], "flow\n1,5\n2,25\n", "--decimal", "comma")
        self.assertEqual(self.check_reads([1, 2], "flow\n1\n\n2\n", "--empty-rows", "missing"), 3)
        self.check_reads([2, 1], "a,b\n1.5,2\n3,1\n", "--columns", "B")
        self.check_reads([1.5, 3], "a,b\n1.5,2\n3,1\n", "--columns", "1")
        self.check_reads(VALUES, CLEAN.encode("utf-16"), "--encoding", "UTF-16")

    def test_the_rows_of_a_sequence_need_not_stand_together(self):
        table = "coin,flip\na,head\nb,tail\na,tail\nb,tail\n"
        by_table = self.hmm(
            "score", COINS, "-", "--sequence", "coin", "--columns", "flip", stdin=table
        )
        by_lines = self.hmm("score", COINS, "-", stdin="head tail\ntail tail\n")
        self.assertEqual(
            [line.split()[0] for line in by_table.splitlines()],
            [line.split()[0] for line in by_lines.splitlines()],
        )

    def test_a_column_of_symbols_may_have_a_header_or_none(self):
        wanted = self.hmm("score", COINS, "-", stdin="head tail tail")
        for table in ("flip\nhead\ntail\ntail\n", "head\ntail\ntail\n"):
            self.assertEqual(self.hmm("score", COINS, self.write("flips.csv", table)), wanted)
