"""What the tests of the Python package share. Their independent answers come from the command."""
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMES = ROOT / "examples/games.pgn"
CLUB = ROOT / "examples/club.pgn"
PUZZLES = ROOT / "domains/chess/fork.csv"

FORK = "4k3/1q6/3N4/8/8/8/8/6K1 b - -"
NO_FORK = "4k3/8/8/8/8/8/8/6K1 b - -"
BACK_RANK = "6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30"
SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"


def command(*arguments: object, stdin: str = "") -> str:
    return subprocess.run(["wyl", *map(str, arguments)], input=stdin, capture_output=True, text=True).stdout


class Case(unittest.TestCase):
    """Runs in an empty folder, where an unexpected warning is an error."""

    def setUp(self) -> None:
        folder, caught = tempfile.TemporaryDirectory(), warnings.catch_warnings()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        caught.__enter__()
        self.addCleanup(caught.__exit__)
        warnings.filterwarnings("error", module="test_.*")
