"""The PostgreSQL extension, in the throw-away server that dev.sh starts."""

import random
import re
import tempfile
import unittest
from pathlib import Path

import psycopg2
from database_testing import check_examples, random_document, random_stretches, train_model
from psycopg2 import errors


class Session:
    def __init__(self, test: unittest.TestCase, database: str) -> None:
        self.connection = psycopg2.connect(dbname=database, client_encoding="UTF8")
        self.connection.autocommit = True
        test.addCleanup(self.connection.close)

    def rows(self, statement: str, *values: object) -> list[tuple]:
        with self.connection.cursor() as cursor:
            cursor.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def column(self, statement: str, *values: object) -> list:
        return [row[0] for row in self.rows(statement, *values)]

    def value(self, expression: str, *values: object) -> object:
        return self.column("SELECT " + expression, *values)[0]

    def words(self, text: str) -> list[str]:
        return self.column("SELECT token FROM ts_parse('hmm', %s)", text)

    def private_kilobytes(self) -> int:
        status = self.value("pg_read_file('/proc/self/smaps_rollup')")
        return sum(map(int, re.findall(r"^Private_\w+: +(\d+)", str(status), re.M)))


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder.chmod(0o755)
        self.db = self.new_database("test")
        self.db.rows("CREATE EXTENSION hmm")

    def new_database(self, name: str, options: str = "") -> Session:
        admin = Session(self, "postgres")
        admin.rows(f"CREATE DATABASE {name} {options}")
        self.addCleanup(admin.rows, f"DROP DATABASE {name} WITH (FORCE)")
        return Session(self, name)

    def write_words(self, text: str) -> str:
        path = self.folder / "words.txt"
        path.write_text(text, encoding="utf-8")
        path.chmod(0o644)
        return str(path)


class SearchTest(ServerTest):
    def test_the_docs_examples(self) -> None:
        words = self.write_words("研究生命\n")
        db = self.new_database("shop")
        check_examples(
            self, "docs/postgres.md", lambda sql: db.rows(sql.replace("/etc/hmm/words.txt", words))
        )

    def test_every_token_type_is_mapped(self) -> None:
        unmapped = """SELECT alias FROM pg_ts_config c, ts_token_type(cfgparser)
            WHERE cfgname LIKE 'hmm%' AND NOT EXISTS
              (SELECT FROM pg_ts_config_map WHERE mapcfg = c.oid AND maptokentype = tokid)"""
        self.assertEqual(self.db.rows(unmapped), [])
        self.assertEqual(
            self.db.value("to_tsvector('hmm', '北京，  ＫＸ３５０ 8.7😀 Straße')"),
            "'8.7':3 'kx350':2 'strasse':5 '北京':1 '😀':4",
        )

    def test_a_token_gets_the_term_that_it_would_get_alone(self) -> None:
        text = random_document(random.Random(3), 500).text
        # The tokens are gathered first, so that the parser has forgotten them.
        alone = """WITH tokens AS MATERIALIZED (SELECT token FROM ts_parse('hmm', %s))
            SELECT DISTINCT unnest(ts_lexize('hmm_fold', token)) FROM tokens"""
        in_context = "SELECT lexeme FROM unnest(to_tsvector('hmm', %s))"
        self.assertCountEqual(self.db.rows(in_context, text), self.db.rows(alone, text))

    def test_headlines_give_the_text_back(self) -> None:
        rng = random.Random(1)
        texts = [random_document(rng, words).text for words in (1, 50, 20_000)]
        for text in *texts, "", "。", "北京" + "， " * 5000 + "北京", "a" * 5000:
            for config in "hmm", "hmm_units":
                headline = self.db.value(
                    "ts_headline(%s::regconfig, %s, plainto_tsquery(%s::regconfig, '北京'),"
                    " 'HighlightAll=true, StartSel=[, StopSel=]')",
                    *(config, text, config),
                )
                self.assertTrue(re.sub(r"[][]", "", str(headline)) == text)
        self.assertEqual(self.db.connection.notices, [])

    def test_a_headline_shows_the_match_in_a_long_text(self) -> None:
        text = "我们研究生命的起源。" * 50 + "他在北京工作。" + "我们研究生命的起源。" * 50
        for options in "", "MaxFragments=1":
            headline = self.db.value(
                "ts_headline('hmm', %s, plainto_tsquery('hmm', '北京'), %s)", text, options
            )
            self.assertIn("<b>北京</b>工作", str(headline))
            self.assertLess(len(str(headline)), 120)

    def test_units_keep_the_phrase_promise_through_a_gin_index(self) -> None:
        rng = random.Random(2)
        documents = [random_document(rng, 60) for _ in range(100)]
        self.db.rows("CREATE TABLE t (id int, terms tsvector)")
        self.db.rows("CREATE INDEX by_terms ON t USING gin (terms); SET enable_seqscan = off")
        for row, document in enumerate(documents):
            self.db.rows(
                "INSERT INTO t VALUES (%s, to_tsvector('hmm_units', %s))", row, document.text
            )
        search = "SELECT id FROM t WHERE terms @@ phraseto_tsquery('hmm_units', %s)"
        self.assertIn("by_terms", str(self.db.rows("EXPLAIN " + search, "北京")))
        for row, stretch in random_stretches(rng, documents, 2000):
            self.assertIn(row, self.db.column(search, stretch), stretch)
        self.assertEqual(self.db.column(search, "北大"), [])

    def test_parallel_workers_use_the_same_words(self) -> None:
        self.db.rows("SET hmm.dictionary = %s", self.write_words("研究生命\n"))
        self.db.rows(
            "CREATE TABLE t AS SELECT '研究生命' || n AS body FROM generate_series(1, 999) n"
        )
        self.db.rows(
            "SET parallel_setup_cost = 0; SET min_parallel_table_scan_size = 0;"
            "SET parallel_leader_participation = off"
        )
        count = "SELECT count(*) FROM t WHERE to_tsvector('hmm', body) @@ '研究生命'::tsquery"
        self.assertIn("Gather", str(self.db.rows("EXPLAIN " + count)))
        self.assertEqual(self.db.column(count), [999])

    def test_a_term_that_folding_lengthens_still_fits(self) -> None:
        text = "ﷺ" * 255
        self.assertTrue(
            self.db.value("to_tsvector('hmm', %s) @@ plainto_tsquery('hmm', %s)", text, text)
        )
        self.db.rows("SELECT to_tsvector('hmm', %s)::text::tsvector", text)

    def test_a_connection_adds_under_two_megabytes(self) -> None:
        text = random_document(random.Random(3), 5000).text
        search = "SELECT length(to_tsvector(%s::regconfig, %s))"
        self.db.rows(search, "hmm", text)  # from here on, the library's pages are shared
        session = Session(self, "test")
        session.rows(search, "simple", text)
        before = session.private_kilobytes()
        for _ in range(20):
            session.rows(search, "hmm", text)
        added = session.private_kilobytes() - before
        print(f"\nA connection adds {added} kB of private memory")
        self.assertLess(added, 2000)


class SettingsTest(ServerTest):
    def test_user_words_are_searchable_whatever_they_hold(self) -> None:
        self.db.rows("SET hmm.dictionary = %s", self.write_words("Blue Harbor云盘\nC++\n[叹气]\n"))
        self.assertEqual(
            self.db.value("to_tsvector('hmm', 'Blue Harbor云盘，C++ [叹气]')"),
            "'[叹气]':3 'blue harbor云盘':1 'c++':2",
        )

    def test_open_connections_follow_an_edit(self) -> None:
        self.db.rows("ALTER DATABASE test SET hmm.dictionary = %s", self.write_words("研究生命\n"))
        session = Session(self, "test")
        before = session.value("hmm_fingerprint()")
        self.assertEqual(session.words("研究生命起源"), ["研究生命", "起源"])
        self.write_words("生命起源\n\n")
        self.assertEqual(session.words("研究生命起源"), ["研究", "生命起源"])
        self.assertNotEqual(session.value("hmm_fingerprint()"), before)

    def test_a_setting_takes_effect_at_once_and_ends_with_its_transaction(self) -> None:
        model = train_model(self.folder, "研 究生 命\n")
        model.chmod(0o644)
        usual = self.db.words("研究生命")
        self.db.rows("BEGIN; SET LOCAL hmm.model = %s", str(model))
        self.assertEqual(self.db.words("研究生命"), ["研", "究生", "命"])
        self.db.rows("ROLLBACK")
        self.assertEqual(self.db.words("研究生命"), usual)

    def test_a_bad_file_is_an_error_until_it_is_mended(self) -> None:
        self.db.rows("SET hmm.dictionary = %s", str(self.folder / "words.txt"))
        with self.assertRaisesRegex(errors.UndefinedFile, "hmm.dictionary.*words.txt"):
            self.db.words("北京")
        Path(self.write_words("")).write_bytes(b"ok\n\xff\xfe\n")
        for _ in range(2):
            with self.assertRaisesRegex(errors.ConfigFileError, "line 2"):
                self.db.words("北京")
        self.write_words("京都北\n")
        self.assertEqual(self.db.words("京都北"), ["京都北"])

    def test_an_ordinary_user_searches_but_names_no_file(self) -> None:
        self.db.rows("SET ROLE pg_monitor")
        self.assertEqual(self.db.words("北京"), ["北京"])
        with self.assertRaises(errors.InsufficientPrivilege):
            self.db.rows("SET hmm.dictionary = 'words.txt'")

    def test_another_encoding_is_refused(self) -> None:
        for encoding in "EUC_CN", "SQL_ASCII":
            db = self.new_database(
                encoding.lower(), f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0"
            )
            with self.assertRaisesRegex(errors.FeatureNotSupported, f"UTF8.*{encoding}"):
                db.rows("CREATE EXTENSION hmm")

    def test_an_unknown_option_is_refused(self) -> None:
        with self.assertRaisesRegex(errors.InvalidParameterValue, "simplfy"):
            self.db.rows("CREATE TEXT SEARCH DICTIONARY d (TEMPLATE = hmm_fold, simplfy = true)")


if __name__ == "__main__":
    unittest.main()
