"""The Go examples in the docs, and the docs' way to get the module. libhmm must be installed."""

import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def blocks(page: str, language: str) -> list[str]:
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


class DocsTest(unittest.TestCase):
    def shell(self, script: str, folder: Path) -> str:
        command = ["bash", "-euc", script]
        return subprocess.check_output(command, cwd=folder, env=self.environment, encoding="utf-8")

    def test_each_fragment_is_part_of_a_tested_example(self) -> None:
        examples = "".join(path.read_text("utf-8") for path in HERE.glob("*/example_test.go"))
        fragments = [code for code in blocks("docs/go.md", "go") if "package main" not in code]
        self.assertTrue(fragments)
        for fragment in fragments:
            self.assertIn(textwrap.indent(fragment, "\t"), examples)

    def test_a_module_elsewhere_gets_the_binding_by_git_and_links_both_ways(self) -> None:
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        clone, service = scratch / "libhmm", scratch / "service"
        # Neither git nor Go may reach the network.
        (scratch / "gitconfig").write_text(
            '[protocol]\nallow=never\n[protocol "file"]\nallow=always\n'
        )
        self.environment = os.environ | {
            "GIT_CONFIG_GLOBAL": str(scratch / "gitconfig"),
            "GOENV": str(scratch / "goenv"),
            "GOFLAGS": "-modcacherw",
            "GOMODCACHE": str(scratch / "modules"),
            "GOPROXY": "off",
        }
        shutil.copytree(HERE / "hmm", clone / "bindings/go/hmm")
        identity = "-c user.name=test -c user.email=test@example.com"
        self.shell(f"git init -q -b main; git add .; git {identity} commit -qm Start", clone)

        service.mkdir()
        program = next(code for code in blocks("docs/go.md", "go") if "package main" in code)
        self.assertIn(textwrap.indent(blocks("README.md", "go")[0], "\t"), program)
        (service / "main.go").write_text(program, encoding="utf-8")
        steps = next(code for code in blocks("docs/go.md", "sh") if "go get" in code)
        self.shell("go mod init service\n" + steps.replace("/path/to/libhmm", str(clone)), service)

        expected = re.findall(r"// Output: (.*\n)", program)[0]
        self.assertEqual(self.shell("go run .", service), expected)
        static = "go build -tags hmmstatic; unset LD_LIBRARY_PATH; ./service"
        self.assertEqual(self.shell(static, service), expected)
        self.assertNotIn("libhmm", self.shell("ldd service", service))


if __name__ == "__main__":
    unittest.main()
