"""Runs the manual's examples against an installed copy of the build that HMM_BUILD names.

In a `console` block, each line that starts with `$ ` is run and must print the lines below it,
where `...` stands for anything. A `c` block with a `main` on hmm.h is compiled as C99 and run, and
must print what its `/* Prints: ... */` comment says.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]
STRICT_C = "-std=c99 -pedantic -Wall -Wextra -Werror"
CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(user C)
find_package(hmm REQUIRED)
add_executable(user example.c)
target_link_libraries(user hmm::hmm)
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def is_c_program(code):
    return "int main(" in code and "<hmm/hmm.h>" in code


def c_programs():
    return [(page, code) for page in PAGES for code in blocks(page, "c") if is_c_program(code)]


class ExamplesTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        install = [
            "cmake",
            "--install",
            os.environ["HMM_BUILD"],
            "--prefix",
            prefix,
            "--component",
            "core",
        ]
        subprocess.run(install, check=True, capture_output=True)
        library = next(prefix.glob("**/libhmm.so")).parent
        cls.environment = os.environ | {
            "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{library}/pkgconfig",
            "CMAKE_PREFIX_PATH": str(prefix),
            "LD_RUN_PATH": str(library),
        }

    def new_folder(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "models").symlink_to(ROOT / "models")

    def check(self, command, wanted):
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        refusal = wanted.startswith("hmm: ")
        self.assertEqual(done.returncode != 0, refusal, done.stderr)
        printed = done.stderr if refusal else done.stdout
        pattern = r"[\s\S]*".join(re.escape(part.strip()) for part in wanted.split("..."))
        self.assertTrue(re.fullmatch(pattern, printed.strip()), f"{command} printed:\n{printed}")

    def check_c(self, code, build):
        self.new_folder()
        (self.folder / "example.c").write_text(code)
        (self.folder / "CMakeLists.txt").write_text(CMAKE_PROJECT)
        self.check(build, re.search(r"/\* Prints:(.*?)\*/", code, re.DOTALL)[1])

    def test_console_examples(self):
        count = 0
        for page in PAGES:
            self.new_folder()
            for block in blocks(page, "console"):
                for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                    command, wanted = re.split(r"(?<!\\)\n", example, maxsplit=1)
                    count += 1
                    with self.subTest(page=page.name, command=command):
                        self.check(command, wanted)
        self.assertGreater(count, 10)

    def test_c_examples_through_pkg_config(self):
        for index, (page, code) in enumerate(c_programs()):
            for package in ["hmm", "hmm-static"][: 2 if index == 0 else 1]:
                with self.subTest(page=page.name, package=package):
                    flags = f"{STRICT_C} $(pkg-config --cflags --libs {package})"
                    self.check_c(code, f"cc example.c {flags} && ./a.out")

    def test_a_c_example_through_the_cmake_package(self):
        self.check_c(
            c_programs()[0][1], "(cmake -G Ninja -B out && cmake --build out) >&2 && out/user"
        )
