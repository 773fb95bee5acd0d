"""The SQLite extension, in the system's SQLite."""

import random
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

from database_testing import (
    BUILD,
    ROOT,
    check_examples,
    exports,
    random_document,
    random_stretches,
    train_model,
)

BUILT = BUILD / "bindings/sqlite"


class ExtensionTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.connect()

    def connect(self, library: str = "libhmm_sqlite") -> None:
        self.db = sqlite3.connect(self.folder / "test.db", isolation_level=None)
        self.addCleanup(self.db.close)
        self.db.execute("PRAGMA synchronous = OFF")
        self.db.enable_load_extension(True)
        self.db.load_extension(str(BUILT / library))

    def column(self, statement: str, *values: object) -> list:
        return [row[0] for row in self.db.execute(statement, values)]

    def fill(self, *texts: str, options: str = "tokenize = 'hmm'") -> None:
        self.db.execute(f"CREATE VIRTUAL TABLE t USING fts5(body, {options})")
        self.db.executemany("INSERT INTO t(rowid, body) VALUES (?, ?)", enumerate(texts))

    def found(self, expression: str) -> list[int]:
        return self.column("SELECT rowid FROM t(?)", expression)

    def query(self, text: str | None, style: str = "all") -> str:
        return self.column("SELECT hmm_query(?, ?)", text, style)[0]

    def check_integrity(self) -> None:
        self.db.execute("INSERT INTO t(t, rank) VALUES ('integrity-check', 1)")


class SearchTest(ExtensionTest):
    def test_the_docs_examples(self) -> None:
        check_examples(self, "docs/sqlite.md", lambda sql: self.db.execute(sql).fetchall())

    def test_any_stretch_of_units_finds_its_document_as_a_phrase(self) -> None:
        rng = random.Random(1)
        documents = [random_document(rng, 60) for _ in range(100)]
        self.fill(*(document.text for document in documents))
        for row, stretch in random_stretches(rng, documents, 10_000):
            quoted = '"' + stretch.replace('"', '""') + '"'
            for expression in quoted, self.query(stretch, "phrase"), self.query(stretch):
                hits = self.column("SELECT rowid FROM t(?) WHERE rowid = ?", expression, row)
                self.assertEqual(hits, [row], expression)

    def test_a_phrase_keeps_its_order_and_allows_nothing_between(self) -> None:
        self.fill("北京大学", "大学北京", "北京的大学")
        self.assertEqual(self.found(self.query("北京 大学", "phrase")), [0])
        self.assertEqual(self.found(self.query("北京 大学")), [0, 1, 2])
        self.assertEqual(self.found(self.query("上海 的", "any")), [2])
        self.assertEqual(self.found("NEAR(北京 大学, 0)"), [0, 1])

    def test_prefixes_match_folded_terms(self) -> None:
        self.fill("型号ＫＸ３５０已停产", "型号KY1", options="tokenize = 'hmm', prefix = '2'")
        self.assertEqual(self.found("kx*"), [0])
        self.assertEqual(self.found("型号K*"), [0, 1])
        self.assertEqual(self.found(self.query("型号 KX3", "prefix")), [0])
        self.assertEqual(self.found(self.query("型号 KX3")), [])

    def test_highlights_keep_their_place_far_into_a_long_text(self) -> None:
        filler = "我们研究ＡＢＣ，" * 20_000
        self.fill(filler + "长江大桥" + filler)
        marked = self.column("SELECT highlight(t, 0, '[', ']') FROM t('江大')")
        self.assertTrue(marked == [filler + "长[江大]桥" + filler])
        snippet = self.column("SELECT snippet(t, 0, '[', ']', '…', 4) FROM t('江大')")
        self.assertEqual(snippet, ["…长[江大]桥…"])

    def test_bm25_ranks_by_words_not_by_their_characters(self) -> None:
        self.fill("北京北方京剧", "北京和北京人", *["上海"] * 5)
        self.assertEqual(
            self.column("SELECT rowid FROM t(hmm_query('北京')) ORDER BY bm25(t)"), [1, 0]
        )

    def test_only_simplify_joins_the_scripts(self) -> None:
        for tokenizer, expected in ("hmm", [1]), ("hmm simplify", [0, 1]):
            self.fill("圖書館", "图书馆", options=f"tokenize = '{tokenizer}'")
            self.assertEqual(self.found("图书"), expected)
            self.db.execute("DROP TABLE t")
        with self.assertRaisesRegex(sqlite3.OperationalError, "tokenizer"):
            self.fill(options="tokenize = 'hmm simplfy'")

    def test_it_serves_the_porter_stemmer(self) -> None:
        self.fill("正在Running测试", options="tokenize = 'porter hmm'")
        self.assertEqual(self.found("runs + 测试"), [0])

    def test_malformed_text_is_indexed_and_deleted(self) -> None:
        self.fill()
        for junk in b"\xff\xfe", b"\xe4\xb8", b"\x00", b"\xed\xa0\x80":
            text = "北京".encode() + junk + " 上海".encode()
            self.db.execute("INSERT INTO t VALUES (CAST(? AS TEXT))", (text,))
        self.db.execute("INSERT INTO t VALUES (NULL), (''), (?)", ("ﷺ" * 5000,))
        self.assertEqual(self.found("上海"), [1, 2, 3, 4])
        self.db.execute("DELETE FROM t WHERE rowid > 1")
        self.check_integrity()

    def test_a_database_in_utf16(self) -> None:
        self.db.execute("PRAGMA encoding = 'UTF-16le'")
        self.fill("𠮷野家在北京")
        marked = self.column("SELECT highlight(t, 0, '[', ']') FROM t(hmm_query('北京'))")
        self.assertEqual(marked, ["𠮷野家在[北京]"])


class QueryTest(ExtensionTest):
    def test_typed_text_is_never_syntax(self) -> None:
        self.fill("cats and dogs", "cats", "body near 北京")
        self.assertEqual(self.found(self.query("cats AND dogs")), [0])
        self.assertEqual(self.found(self.query("cats NOT dogs")), [])
        self.assertEqual(self.found(self.query('body:"NEAR(北京*')), [2])
        for nothing in None, "", " ", '"', "*^-+(){}:\0":
            for style in "all", "any", "phrase", "prefix":
                self.assertEqual(self.found(self.query(nothing, style)), [])

    def test_a_quote_in_a_user_word_stays_text(self) -> None:
        self.fill('a"OR"b', "a")
        self.db.execute("SELECT hmm_use_words(?)", ('a"OR"b',))
        self.assertEqual(self.query('a"OR"b'), '"a""OR""b"')
        self.assertEqual(self.found(self.query('a"OR"b')), [0])

    def test_limits_and_bad_styles_are_named(self) -> None:
        self.fill("北京")
        self.assertEqual(self.found(self.query("北京 " * 9000)), [0])
        with self.assertRaisesRegex(sqlite3.OperationalError, "at most 65536 bytes"):
            self.query("北京" * 11_000)
        with self.assertRaisesRegex(sqlite3.OperationalError, "all, any, phrase or prefix"):
            self.query("北京", "near")


class ChangeTest(ExtensionTest):
    def test_a_table_outlives_a_new_model_and_an_edited_dictionary(self) -> None:
        words = self.folder / "words.txt"
        words.write_text("研究生命\n", encoding="utf-8")
        self.db.execute("SELECT hmm_use_dictionary(?)", (str(words),))
        self.assertEqual(self.query("研究生命"), '"研究生命"')
        rng = random.Random(2)
        texts = [random_document(rng, 30).text + "研究生命" for _ in range(200)]
        self.fill(*texts, options="tokenize = 'hmm simplify'")

        self.connect()
        words.write_text("江大\n", encoding="utf-8")
        model = train_model(self.folder, "研 究生 命\n")
        for source in str(model), model.read_bytes():
            self.db.execute("SELECT hmm_use_model(?)", (source,))
            self.db.execute("SELECT hmm_use_dictionary(?)", (str(words),))
            self.assertEqual(self.query("研究生命"), '"研" AND "究生" AND "命"')
        self.db.execute("DELETE FROM t WHERE rowid % 2 = 0")
        self.db.execute("UPDATE t SET body = body || '頭髮' WHERE rowid % 3 = 0")
        self.check_integrity()
        self.assertEqual(self.found(self.query("研究生命")), list(range(1, 200, 2)))

    def test_a_build_with_other_character_tables_refuses_to_load(self) -> None:
        with self.assertRaisesRegex(sqlite3.OperationalError, r"VALUES\('rebuild'\)"):
            self.connect("other_units/libhmm_sqlite")

    def test_a_failed_change_names_its_cause_and_keeps_the_old_words(self) -> None:
        self.db.execute("SELECT hmm_use_words('研究生命')")
        for call, value, cause in (
            ("hmm_use_dictionary(?)", str(self.folder / "absent.txt"), "absent.txt"),
            ("hmm_use_dictionary(?)", None, "path"),
            ("hmm_use_words(?)", b"ok\n\xff\xfe\n", "line 2"),
            ("hmm_use_model(?)", b"junk", "not valid JSON"),
            ("hmm_use_model(?)", str(ROOT / "models/examples/coins.json"), "segmenter"),
        ):
            with self.assertRaisesRegex(sqlite3.OperationalError, cause):
                self.db.execute("SELECT " + call, (value,))
            self.assertEqual(self.query("研究生命"), '"研究生命"')
        self.db.execute("SELECT hmm_use_words(NULL)")
        self.assertNotEqual(self.query("研究生命"), '"研究生命"')

    def test_loading_again_keeps_the_words(self) -> None:
        self.db.execute("SELECT hmm_use_words('研究生命')")
        self.db.execute("SELECT load_extension(?)", (str(BUILT / "libhmm_sqlite"),))
        self.assertEqual(self.query("研究生命"), '"研究生命"')

    def test_a_view_cannot_read_files(self) -> None:
        self.db.execute("CREATE VIEW v AS SELECT hmm_use_dictionary('words.txt')")
        with self.assertRaisesRegex(sqlite3.OperationalError, "unsafe use"):
            self.db.execute("SELECT * FROM v")


class LinkingTest(unittest.TestCase):
    def test_only_the_entry_point_is_exported(self) -> None:
        self.assertEqual(exports(BUILT / "libhmm_sqlite.so"), {"sqlite3_hmmsqlite_init"})

    def test_the_docs_app_links_the_archive(self) -> None:
        source = (Path(__file__).parent / "linked_app.c").read_text("utf-8")
        self.assertIn(source, (ROOT / "docs/sqlite.md").read_text("utf-8"))
        printed = subprocess.check_output([BUILT / "hmm_sqlite_linked_app"], encoding="utf-8")
        self.assertEqual(printed, "我们在[北京]见面\n")


if __name__ == "__main__":
    unittest.main()
