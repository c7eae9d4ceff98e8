"""Learns board-game tactics from examples, finds them in games, and compiles them to C.

    >>> import wyl
    >>> fork = wyl.load("chess/knight_fork")
    >>> fork.test("4k3/1q6/3N4/8/8/8/8/6K1 b - -")
    True

Start from `load`, `loads` or `learn`, which each return a `Concept`.
"""
from ._concept import Concept
from ._diagnostics import Diagnostic, Error, Warning
from ._explanation import Explanation
from ._learn import Coverage, LearnedConcept, Score, learn
from ._library import decode, lib
from ._load import built_in, load, loads
from ._match import Match, Proof, Puzzle, to_pandas
from ._positions import Board, Game, Moves, Position
from ._rows import Tagged
from ._scan import Matches
from ._sources import Source

__version__ = decode(lib.wyl_version())

__all__ = ["Board", "Concept", "Coverage", "Diagnostic", "Error", "Explanation", "Game", "LearnedConcept",
           "Match", "Matches", "Moves", "Position", "Proof", "Puzzle", "Score", "Source", "Tagged", "Warning",
           "built_in", "learn", "load", "loads", "to_pandas"]

del decode, lib
