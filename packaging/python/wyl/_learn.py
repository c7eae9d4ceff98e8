"""Concepts from examples."""
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ._concept import Concept
from ._context import Context
from ._library import CData, Memory, Path, as_list, encode, lib, number
from ._load import load
from ._positions import Position, position_text
from ._program import Program
from ._sources import Source, open_inputs


class Coverage(NamedTuple):
    """The numbers of examples and of other rows, and how many of each a rule covers."""

    examples: int
    others: int
    examples_covered: int
    others_covered: int

    @property
    def precision(self) -> float:
        return self.examples_covered / (self.examples_covered + self.others_covered or 1)

    @property
    def recall(self) -> float:
        return self.examples_covered / (self.examples or 1)


class Score(NamedTuple):
    training: Coverage
    held_out: Coverage | None  # in a lesson about played moves, if it had enough rows
    background: int  # positions, in a lesson from positions
    background_matches: int


class LearnedConcept(Concept):
    """A concept, with the `score` that it had on its lesson."""

    def __init__(self, program: Program, score: Score) -> None:
        super().__init__(program)
        self.score = score

    def __reduce__(self) -> tuple[Callable[..., Concept], tuple[object, ...]]:
        return LearnedConcept, (self._program, self.score)


def _read_score(given: CData) -> Score:
    training, held_out = (Coverage(*(getattr(part, name) for name in Coverage._fields))
                          for part in (given.training, given.held_out))
    return Score(training, held_out if held_out.examples else None, given.background,
                 given.background_matches)


def _texts(positions: Position | Iterable[Position], game: Program) -> list[str]:
    if isinstance(positions, str) or not isinstance(positions, Iterable) or hasattr(positions, "board"):
        return [position_text(positions, game)]  # type: ignore[arg-type]
    return [position_text(position, game) for position in positions]


def learn(game: Path, name: str, examples: Position | Iterable[Position] = (),
          near_misses: Position | Iterable[Position] = (), *, files: Source | Iterable[Source] = (),
          near_miss_files: Path | Iterable[Path] = (), background: Path | Iterable[Path] = (),
          use: Path | Iterable[Path] = (), goal: str | None = None, depth: int | None = None,
          noise: int | None = None, theme: str | None = None, played: bool = False,
          output: Path | None = None, force: bool = False) -> LearnedConcept:
    """Learns a concept, with the options of `wyl learn`.

    `examples` and `near_misses` are positions. `files` has more examples, in any source that `scan` takes;
    with `theme` or `played` it has the puzzles or games of a lesson about played moves. If `output` is
    given, the concept is saved there, or the lesson that is there already is extended.
    """
    memory, rules = Memory(), load(game)._program
    score, result = memory.new("WylScore *"), memory.new("WylProgram **")
    options: dict[str, object] = {
        "goal": goal, "depth": number("depth", depth), "noise": number("noise", noise), "theme": theme,
        "played": played, "output": {"path": output, "force": force}, "score": score}

    def run(context: Context) -> CData:
        context.hidden_folder = inputs.folder
        lib.wyl_learn(context.pointer, encode(game), encode(name), memory.new("WylLearnOptions *", options),
                      result)
        return result[0]

    with open_inputs([files], rules) as inputs:
        lists: list[tuple[str, str, Sequence[Path]]] = [
            ("examples", "example_count", _texts(examples, rules)),
            ("near_misses", "near_miss_count", _texts(near_misses, rules)),
            ("example_files", "example_file_count", inputs.paths),
            ("near_miss_files", "near_miss_file_count", as_list(near_miss_files)),
            ("background_files", "background_file_count", as_list(background)),
            ("uses", "use_count", as_list(use))]
        for field, count, values in lists:
            options[field], options[count] = values, len(values)
        program = Program(run)
    return LearnedConcept(program, _read_score(score))
