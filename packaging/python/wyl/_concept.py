"""A concept, or several of one game, and all that can be asked of it."""
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ._diagnostics import Error
from ._explanation import Explanation, explain
from ._library import Memory, Path, as_list, encode, lib, nul_error, positive
from ._positions import Moves, Position, moves_text, position_text, with_moves
from ._program import Program
from ._rows import Memo, Tagged, any_true, read_tagged, tag_rows, test_rows, true_names
from ._scan import Matches
from ._sources import Source, open_inputs

tag_packed = lib.wyl_tag_packed


class Concept:
    """One concept or several, from `wyl.load`, `wyl.loads` or `wyl.learn`.

    It is compiled when it is first used. Any number of threads may use it at once, and it can be pickled.
    A position is a string in the game's notation, or a board or a game of python-chess.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        self._themes = Memo(partial(true_names, program.names))

    def __reduce__(self) -> tuple[Callable[..., "Concept"], tuple[object, ...]]:
        return Concept, (self._program,)

    def __repr__(self) -> str:
        names = ", ".join(self.names[:4]) + (f" and {len(self.names) - 4} more" if self.names[4:] else "")
        return f"<wyl.Concept of {self.game}: {names}>"

    def __getitem__(self, name: str) -> "Concept":
        """The concept of that name alone. Keep the result, since it is compiled on its own."""
        if name not in self.names:
            raise KeyError(name)
        return Concept(self._program.only(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    @property
    def names(self) -> tuple[str, ...]:
        return self._program.names

    @property
    def game(self) -> str:
        return self._program.domain

    @property
    def text(self) -> str:
        """The `.wyl` file that has the first concept."""
        return self._program.text

    def test(self, position: Position, moves: Moves | None = None) -> bool:
        """Is the concept true of the position? With several, is any?

        `moves` are those played from it, for a concept about played moves. Raises `wyl.Error` for a bad
        position, or if the search stops at its budget.
        """
        program = self._program
        text = with_moves(position_text(position, program), moves)
        context = program.take()
        try:
            status = lib.wyl_test_packed(context.program, encode(text), 1, False, context.verdicts)
            if status or context.events:
                context.finish(status)
            result = any_true(context.verdict_view[:])
        finally:
            program.idle.append(context)
        if result is None:
            raise Error(f"the search stopped at its budget in {text!r}")
        return result

    def test_many(self, positions: Iterable[Position | None]) -> list[bool | None]:
        """What `test` gives for each position, with None for one that is bad, missing or unknown."""
        return test_rows(self._program, positions)

    def tag(self, position: Position, moves: Moves | None = None) -> list[str]:
        """The names of the concepts that a puzzle or a game has.

        With `moves`, this is a row in Lichess's form: if their number is even, the first is the opponent's,
        and only the solver's turns count. Without them, it is a position, or a game of which every ply
        counts.
        """
        # A row takes libwyl a few microseconds, so the usual path makes no call that it can avoid.
        program = self._program
        if type(position) is not str or type(moves) is not str:
            position, moves = position_text(position, program), moves_text(moves)
        if "\0" in position or "\0" in moves:
            raise nul_error(position + moves)
        context = program.take()
        try:
            status = tag_packed(context.program, position.encode(), moves.encode(), 1, False, 1,
                                context.verdicts)
            if status or context.events:
                context.finish(status)
            return [*(self._themes[context.verdict_view[:]] or ())]
        finally:
            program.idle.append(context)

    def tag_many(self, positions: Iterable[Position | None], moves: Iterable[Moves | None] | None = None, *,
                 threads: int | None = None) -> list[list[str] | None]:
        """What `tag` gives for each position and its moves, with None for a bad row."""
        return [None if themes is None else themes.copy()
                for batch in tag_rows(self._program, positions, moves, positive("threads", threads))
                for themes in map(self._themes.__getitem__, batch)]

    def tag_files(self, *sources: Source | Iterable[Source], threads: int | None = None,
                  strict: bool = False) -> list[Tagged]:
        """The rows of `wyl tag`, for each puzzle or game of some inputs. The arguments are as for `scan`."""
        memory = Memory()
        options = memory.new("WylTagOptions *",
                             {"plain": True, "threads": positive("threads", threads), "skip_bad": not strict})
        with open_inputs(sources, self._program) as inputs, self._program.borrow() as context:
            context.hidden_folder = inputs.folder
            paths = memory.strings(inputs.paths)
            text = context.text(lib.wyl_tag(context.program, paths, len(paths), options))
        return read_tagged(text)

    def scan(self, *sources: Source | Iterable[Source], player: str | None = None, against: str | None = None,
             where: str | Iterable[str] = (), missed: bool = False, limit: int | None = None,
             engine: Path | None = None, nodes: int | None = None, unique: bool = False,
             engine_timeout: int | None = None, proofs: bool = True, threads: int | None = None,
             strict: bool = False, recall: float = 1) -> Matches:
        """Finds the positions of which a concept is true.

        A source is the path of a file, a folder or an archive; an open file; a game or a board of
        python-chess; or an iterable of those. The filters and the engine are those of `wyl scan`.
        `proofs=False` is faster, and leaves each match's `proofs` empty. A bad game gives a `wyl.Warning`,
        or with `strict` a `wyl.Error` after the last match. A `recall` below 1 lets a deep concept miss
        a few matches, and run faster.
        """
        conditions = as_list(where)
        return Matches(self._program, sources, {
            "player": player, "against": against, "where": conditions, "where_count": len(conditions),
            "missed": missed, "limit": positive("limit", limit), "engine": engine,
            "nodes": positive("nodes", nodes), "unique": unique,
            "engine_timeout": positive("engine_timeout", engine_timeout), "no_proofs": not proofs,
            "threads": positive("threads", threads), "skip_bad": not strict, "recall": recall})

    def explain(self, position: Position, moves: Moves | None = None, *, ply: int = 0, puzzle: bool = False,
                brief: bool = False, board: bool = False) -> Explanation:
        """The proof of each concept or its refutation, with the options of `wyl explain`."""
        text = with_moves(position_text(position, self._program), moves)
        return explain(self._program, text, {"ply": ply, "puzzle": puzzle, "brief": brief, "board": board})

    def header(self, *, prefix: str | None = None, small: bool = False, parser: bool = True,
               pieces: int | None = None, material: str | Iterable[str] = (),
               method: str | None = None) -> str:
        """A standalone C header that recognizes the concepts, with the options of `wyl compile`."""
        memory, materials = Memory(), as_list(material)
        scope = {"pieces": positive("pieces", pieces), "materials": materials,
                 "material_count": len(materials)}
        options = memory.new("WylCompileOptions *", {"prefix": prefix, "small": small, "scope": scope,
                                                     "no_parser": not parser, "method": method})
        with self._program.borrow() as context:
            return context.text(lib.wyl_compile(context.program, options))
