"""Positions and moves as text, from strings or from objects like those of python-chess."""
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeAlias

from ._diagnostics import Error
from ._program import Program


class Move(Protocol):
    def uci(self) -> str: ...


class Board(Protocol):
    """Like `chess.Board`."""

    def fen(self) -> str: ...


class Game(Protocol):
    """Like `chess.pgn.Game` or one of its nodes: a position, and the moves that follow it."""

    def board(self) -> Board: ...

    def mainline_moves(self) -> Iterable[Move]: ...


Position: TypeAlias = str | Board | Game
Moves: TypeAlias = str | Iterable[str | Move]


def moves_text(moves: Moves | None) -> str:
    if moves is None or isinstance(moves, str):
        return moves or ""
    words = (move if isinstance(move, str) else move.uci() for move in moves)
    return " ".join("--" if word == "0000" else word for word in words)


def with_moves(position: str, moves: Moves | None) -> str:
    text = moves_text(moves)
    return f"{position} moves {text}" if text else position


def board_text(board: Board, program: Program) -> str:
    """A FEN does not name its variant, so one of other rules could get a wrong answer with no error."""
    variant = getattr(board, "uci_variant", "chess")
    for name in (variant, "chess960" if getattr(board, "chess960", False) else "chess"):
        if name != "chess" and not program.is_variant(name):
            raise Error(f"the board is of {name}, but the concept is of {program.domain}; load it with game=")
    return board.fen()


def position_text(position: Position, program: Program) -> str:
    if isinstance(position, str):
        return position
    if hasattr(position, "fen"):
        return board_text(position, program)  # type: ignore[arg-type]
    if hasattr(position, "mainline_moves"):
        return with_moves(board_text(position.board(), program), position.mainline_moves())
    raise TypeError(f"a position must be a string, a board or a game, not {type(position).__name__}")


def is_missing(value: object) -> bool:
    """None, or what pandas puts in an empty cell."""
    return value is None or (isinstance(value, float) and value != value) or type(value).__name__ == "NAType"


def pack(texts: Sequence[str]) -> bytes:
    """The strings with a NUL between each two. A NUL inside one is replaced by a byte that no position
    or move has. Anything but a string is a TypeError."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", "\1") for text in texts)
    return joined.encode(errors="replace")


def pack_positions(positions: Sequence[Position | None], program: Program) -> bytes:
    try:
        return pack(positions)  # type: ignore[arg-type]
    except TypeError:
        pass
    return pack(["" if item is None or is_missing(item) else position_text(item, program)
                 for item in positions])


def pack_moves(lines: Sequence[Moves | None]) -> bytes:
    try:
        return pack(lines)  # type: ignore[arg-type]
    except TypeError:
        pass
    return pack(["" if is_missing(line) else moves_text(line) for line in lines])
