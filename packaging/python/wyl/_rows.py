"""Verdicts on many rows. They go to libwyl in batches, as one buffer each way."""
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, repeat
from typing import NamedTuple, TypeVar

from ._library import ffi, lib
from ._positions import Moves, Position, pack_moves, pack_positions
from ._program import Program

Key = TypeVar("Key")
Value = TypeVar("Value")

BATCH_SIZE = 16384
MEMO_SIZE_MAX = 16384


class Tagged(NamedTuple):
    """A record's id or number, and the names of the concepts that it has."""

    id: str
    themes: list[str]


class Memo(dict[Key, Value]):
    """Few rows of verdicts are distinct, so each is decoded once."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= MEMO_SIZE_MAX:
            self.clear()
        value = self[key] = self._function(key)
        return value


def any_true(verdicts: bytes) -> bool | None:
    """None if the position is bad, or no verdict is true and one is unknown."""
    return True if lib.WYL_TRUE in verdicts else None if any(verdicts) else False


def true_names(names: tuple[str, ...], verdicts: bytes) -> list[str] | None:
    if lib.WYL_INVALID in verdicts:
        return None
    return [name for name, verdict in zip(names, verdicts) if verdict == lib.WYL_TRUE]


def read_tagged(text: str) -> list[Tagged]:
    """Reads wyl_tag's plain format. It avoids Tagged's constructor, which is slow beside the tagging."""
    cells = text.replace("\n", "\t").split("\t")
    names: Memo[str, list[str]] = Memo(str.split)
    themes = [names[cell].copy() for cell in cells[1::2]]
    new: Callable[..., Tagged] = tuple.__new__
    return list(map(new, repeat(Tagged), zip(cells[::2], themes)))


def _batches(rows: Iterable[Value]) -> Iterator[list[Value]]:
    if isinstance(rows, (str, bytes)) or hasattr(rows, "columns"):
        raise TypeError(f"expected a list, a column or another iterable, not a {type(rows).__name__}")
    iterator = iter(rows.tolist() if hasattr(rows, "tolist") else rows)  # NumPy and pandas iterate slowly
    while batch := list(islice(iterator, BATCH_SIZE)):
        yield batch


def _split(verdicts: bytes, width: int) -> list[bytes]:
    return [verdicts[start:start + width] for start in range(0, len(verdicts), width)]


def test_rows(program: Program, positions: Iterable[Position | None]) -> list[bool | None]:
    width = len(program.names)
    of_row, of_byte = Memo(any_true), [any_true(bytes([verdict])) for verdict in range(lib.WYL_INVALID + 1)]
    results: list[bool | None] = []
    for batch in _batches(positions):
        packed, out = pack_positions(batch, program), ffi.new("uint8_t[]", len(batch) * width)
        with program.borrow() as context:
            context.finish(lib.wyl_test_packed(context.program, packed, len(batch), True, out))
        verdicts = ffi.buffer(out)[:]
        results += ([of_byte[verdict] for verdict in verdicts] if width == 1
                    else [of_row[row] for row in _split(verdicts, width)])
    return results


def tag_rows(program: Program, positions: Iterable[Position | None], moves: Iterable[Moves | None] | None,
             threads: int) -> Iterator[list[bytes]]:
    """The verdicts of each row, a batch at a time."""
    width = len(program.names)
    lines = _batches([] if moves is None else moves)
    for batch in _batches(positions):
        played: list[Moves | None] = [""] * len(batch) if moves is None else next(lines, [])
        if len(played) != len(batch):
            raise ValueError("positions and moves differ in length")
        packed = pack_positions(batch, program), pack_moves(played)
        out = ffi.new("uint8_t[]", len(batch) * width)
        with program.borrow() as context:
            context.finish(lib.wyl_tag_packed(context.program, *packed, len(batch), True, threads, out))
        yield _split(ffi.buffer(out)[:], width)
    if next(lines, None):
        raise ValueError("positions and moves differ in length")
