"""Shows the guard edited headers, to see that it lets growth through and nothing else."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HEADER = """
#include <stddef.h>
#include <stdint.h>
#define HMM_API
#define HMM_NONE 7
typedef int32_t hmm_status;
enum { HMM_OK = 0, HMM_FAILED = 1 /* a comment; with { marks */ };
enum { HMM_MAX_THINGS = 10 };
typedef struct hmm_options { size_t size; uint32_t mode; } hmm_options;
typedef struct hmm_item { uint32_t start; uint32_t end; } hmm_item;
typedef int (*hmm_callback)(void* context);
HMM_API hmm_status hmm_run(const hmm_options* options, size_t count);
"""


class GuardTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.assertEqual(self.faults(HEADER, "--renew"), "")

    def faults(self, header: str, *arguments: str) -> str:
        (self.folder / "hmm.h").write_text(header)
        command = [sys.executable, str(Path(__file__).resolve().with_name("guard.py"))]
        command += ["--header", "hmm.h", "--baseline", "baseline.txt", *arguments]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode != 0, result.stderr != "")
        return result.stderr

    def test_a_break_cannot_be_renewed(self) -> None:
        for old, new, message in [
            ("HMM_FAILED = 1", "HMM_FAILED = 2", "HMM_FAILED was 1, and is 2"),
            ("HMM_NONE 7", "HMM_NONE 8", "HMM_NONE was 7"),
            ("THINGS = 10", "THINGS = 9", "HMM_MAX_THINGS was 10"),
            ("start; uint32_t end", "end; uint32_t start", "hmm_item.start was uint32_t at 0"),
            ("uint32_t end;", "uint32_t end; uint32_t more;", "sizeof hmm_item was 8"),
            ("uint32_t mode;", "uint32_t mode; uint32_t more;", "more lies in what was padding"),
            ("size_t count", "uint32_t count", "function hmm_run was"),
            ("void* context", "int context", "type hmm_callback was"),
            ("hmm_run", "hmm_go", "function hmm_run is gone"),
        ]:
            with self.subTest(new):
                self.assertIn(message, self.faults(HEADER.replace(old, new), "--renew"))

    def test_growth_passes_once_renewed(self) -> None:
        grown = HEADER.replace("mode;", "mode; double more;").replace("= 10", "= 20")
        grown += "HMM_API void hmm_new(void);"
        self.assertIn("has grown", self.faults(grown))
        self.assertEqual(self.faults(grown, "--renew"), "")
        self.assertEqual(self.faults(grown.replace("count", "renamed")), "")

    def test_exports_are_the_declared_functions(self) -> None:
        (self.folder / "stray.c").write_text("int stray(void) { return 0; }")
        subprocess.run(["cc", "-shared", "stray.c", "-o", "stray.so"], cwd=self.folder, check=True)
        faults = self.faults(HEADER, "stray.so")
        self.assertIn("hmm_run is declared but not exported", faults)
        self.assertIn("stray is exported but not declared", faults)


if __name__ == "__main__":
    unittest.main()
