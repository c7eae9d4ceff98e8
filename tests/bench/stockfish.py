"""A small client of Stockfish, which is independent of wyl's, and Lichess's test for a puzzle."""
import math
import re
import subprocess
from typing import NamedTuple

MATE, WINNING = 10000, 200  # in hundredths of a pawn
INFO = re.compile(r"multipv (\d) score (cp|mate) (-?\d+) nodes .* pv (\w+)")


class Line(NamedTuple):
    move: str
    score: int


class Stockfish:
    def __init__(self, nodes: int) -> None:
        self.nodes = nodes
        self.process = subprocess.Popen(
            ["stockfish"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> "Stockfish":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def search(self, fen: str, count: int = 1, only: str = "") -> list[Line]:
        """The best moves, or `only` that one, at the last depth that has exact scores for all."""
        limit = f"nodes {self.nodes}" + (f" searchmoves {only}" if only else "")
        print(f"setoption name MultiPV value {count}\nposition fen {fen}\ngo {limit}",
              file=self.process.stdin, flush=True)
        best, latest = [], []
        for text in self.process.stdout:
            if text.startswith("bestmove"):
                return best
            if text.startswith("info depth") and " multipv 1 " in text:
                latest = []
            if (found := INFO.search(text)) and int(found[1]) == len(latest) + 1:
                value = int(found[3])
                score = value if found[2] == "cp" else MATE if value > 0 else -MATE
                latest = [*latest, Line(found[4], score)]
                best = latest if len(latest) >= len(best) else best
        raise EOFError("Stockfish has ended")


def winning_chances(score: int) -> float:
    return 2 / (1 + math.exp(-0.00368208 * score)) - 1


def has_only_move(lines: list[Line], gap: float) -> bool:
    return (len(lines) == 2 and lines[0].score >= WINNING
            and winning_chances(lines[0].score) - winning_chances(lines[1].score) >= gap)
