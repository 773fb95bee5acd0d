"""What can be checked of the PostgreSQL extension without a server."""

import re
import unittest

from database_testing import BUILD, ROOT, exports


class LibraryTest(unittest.TestCase):
    def test_it_exports_what_the_script_names_and_no_more(self) -> None:
        script = (ROOT / "bindings/postgres/hmm--1.sql").read_text("utf-8")
        functions = set(re.findall(r"'MODULE_PATHNAME', '(\w+)'", script))
        expected = {"Pg_magic_func", "_PG_init"} | functions | {"pg_finfo_" + f for f in functions}
        self.assertEqual(exports(BUILD / "bindings/postgres/hmm.so"), expected)


if __name__ == "__main__":
    unittest.main()
