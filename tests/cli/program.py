"""Runs the hmm program, which the environment variable HMM names, in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WEATHER = str(ROOT / "models/examples/weather.json")
COINS = str(ROOT / "models/examples/coins.json")


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, content: str | bytes | dict[str, Any]) -> str:
        if isinstance(content, dict):
            content = json.dumps(content)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def run_hmm(self, *arguments: str, stdin: str | bytes) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [os.environ["HMM"], *arguments],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            timeout=300,
        )

    def hmm(self, *arguments: str, stdin: str | bytes = "") -> str:
        """Standard output of a run that must succeed."""
        done = self.run_hmm(*arguments, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        return done.stdout.decode()

    def hmm_json(self, *arguments: str, stdin: str | bytes = "") -> Any:
        return json.loads(self.hmm(*arguments, "--format", "json", stdin=stdin))

    def refused(self, message: str, *arguments: str, stdin: str | bytes = "") -> None:
        done = self.run_hmm(*arguments, stdin=stdin)
        self.assertIn(done.returncode, (1, 2), done.stdout.decode() + done.stderr.decode())
        self.assertIn(message, done.stderr.decode())
