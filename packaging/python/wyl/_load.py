"""Concepts from their names or their text."""
from contextlib import closing

from ._concept import Concept
from ._context import Context
from ._library import Memory, Path, decode, encode, ffi, lib
from ._program import Program


def load(*names: Path, game: Path | None = None) -> Concept:
    """Loads the concepts of one game. Each name is built in, as `chess/knight_fork` is, or is the path of a
    `.wyl` file, or `FILE:NAME`. `game` runs them in a game that extends their own."""
    memory = Memory()
    arguments = memory.string(game), memory.strings(names), len(names)
    return Concept(Program(lambda context: lib.wyl_load_in_game(context.pointer, *arguments)))


def loads(text: str, *, game: Path | None = None, path: Path | None = None) -> Concept:
    """Loads the text of a `.wyl` file. Messages call it `path`, and its `use` lines are relative to that."""
    memory = Memory()
    arguments = memory.string(game), encode(text), memory.string(path)
    return Concept(Program(lambda context: lib.wyl_load_text_in_game(context.pointer, *arguments)))


def built_in() -> list[str]:
    """The names of the built-in games, such as `chess`, and of their concepts, such as `chess/skewer`."""
    names: list[str] = []
    with closing(Context()) as context:
        visit = context.callback("void(void *, const char *)", lambda user, name: names.append(decode(name)))
        context.finish(lib.wyl_list_built_in(context.pointer, visit, ffi.NULL))
    return names
