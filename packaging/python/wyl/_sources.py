"""The inputs of a call as paths. What is not a file yet is written to a temporary one."""
import itertools
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from ._library import Path
from ._positions import Board, Game, board_text, with_moves
from ._program import Program

Source: TypeAlias = Path | IO[str] | IO[bytes] | Board | Game

BLOCK_SIZE = 1 << 20


def _kind(source: object) -> str | None:
    if isinstance(source, (str, os.PathLike)):
        return "path"
    kinds = {"fen": "boards", "mainline_moves": "games", "read": "stream"}
    return next((kind for method, kind in kinds.items() if hasattr(source, method)), None)


def _flatten(sources: Iterable[object]) -> Iterator[object]:
    for source in sources:
        if isinstance(source, Iterable) and not isinstance(source, bytes) and not _kind(source):
            yield from source
        else:
            yield source


def _blocks(kind: str | None, source: Any, program: Program) -> Iterator[str | bytes]:
    if kind == "stream":
        while block := source.read(BLOCK_SIZE):
            yield block
    elif kind == "games":
        yield f"{source.game()}\n\n"
    elif kind == "boards":
        moves = getattr(source, "move_stack", None)
        yield with_moves(board_text(source.root() if moves else source, program), moves) + "\n"
    else:
        raise TypeError(f"an input must be a path, a file, a board or a game, not {type(source).__name__}")


class Inputs:
    def __init__(self) -> None:
        self.paths: list[Path] = []
        self.folder = ""  # of the temporary files, with a final slash

    def add_file(self, kind: str | None, sources: Iterable[object], program: Program) -> None:
        self.folder = self.folder or tempfile.mkdtemp(prefix="wyl-") + os.sep
        name = f"<{kind} {len(self.paths) + 1}>" if self.paths else f"<{kind}>"
        self.paths.append(self.folder + name)
        with open(self.paths[-1], "wb") as file:
            for source in sources:
                for block in _blocks(kind, source, program):
                    file.write(block.encode(errors="surrogateescape") if isinstance(block, str) else block)

    def add(self, sources: Iterable[Any], program: Program) -> None:
        """Consecutive games share a file, so that they are numbered in order. So do boards."""
        for kind, group in itertools.groupby(sources, _kind):
            if kind == "path":
                self.paths.extend(group)
            elif kind == "stream":
                for stream in group:
                    self.add_file(kind, [stream], program)
            else:
                self.add_file(kind, group, program)


@contextmanager
def open_inputs(sources: Iterable[Source | Iterable[Source]], program: Program) -> Iterator[Inputs]:
    inputs = Inputs()
    try:
        inputs.add(_flatten(sources), program)
        yield inputs
    finally:
        if inputs.folder:
            shutil.rmtree(inputs.folder, ignore_errors=True)
