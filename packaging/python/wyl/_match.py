"""What a scan finds, with the fields of `wyl scan --format json`."""
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal

from ._library import CData, decode, decode_all, decode_optional, encode, ffi, lib
from ._positions import with_moves
from ._program import Program

if TYPE_CHECKING:
    import pandas

Outcome = Literal["played", "as_good", "missed"]

OUTCOMES: dict[int, Outcome] = {lib.WYL_PLAYED: "played", lib.WYL_AS_GOOD: "as_good",
                                lib.WYL_MISSED: "missed"}
TRUTH = {lib.WYL_FALSE: False, lib.WYL_TRUE: True}


class Diagram:
    """A position with moves, which draws itself in a notebook."""

    _diagram: tuple[Program, str, list[str]]

    @property
    def svg(self) -> str:
        """The board, with an arrow for each move of the solution."""
        program, position, moves = self._diagram
        with program.borrow() as context:
            return context.text(lib.wyl_draw(context.program, encode(with_moves(position, moves)), ffi.NULL))

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass
class Proof(Diagram):
    """What was proved of one concept at a match."""

    concept: str
    claim: str | None
    first_move: str | None
    played: bool | None  # did the game go on with that move?
    solution: list[str]
    outcome: Outcome | None
    solver: str  # the side that wins
    repeats: bool  # it has been on the board since an earlier match


@dataclass
class Puzzle:
    id: str
    rating: str
    themes: str
    url: str


@dataclass
class Match(Diagram):
    """A position of which some concept is true. The fields from `game` to `opponent` are None outside
    a game or a puzzle."""

    file: str
    line: int
    concepts: list[str]
    position: str
    game: int | None  # from 1 in its file
    ply: int | None
    next_move: str | None
    move_number: int | None
    player: str | None  # who is to move
    opponent: str | None
    tags: dict[str, str]
    puzzle: Puzzle | None
    proofs: list[Proof]  # one for each of `concepts`, unless the scan left them out
    repeats: bool  # every proof does


def _read_proof(given: CData, position: str, program: Program) -> Proof:
    proof = Proof(decode(given.name), decode_optional(given.claim), decode_optional(given.first_move),
                  TRUTH.get(given.played), decode_all(given.solution, given.solution_length),
                  OUTCOMES.get(given.outcome), decode(given.solver), given.repeats)
    proof._diagram = program, position, proof.solution
    return proof


def _read_puzzle(given: CData) -> Puzzle:
    return Puzzle(*map(decode, (given.puzzle_id, given.puzzle_rating, given.puzzle_themes, given.puzzle_url)))


def read_match(given: CData, program: Program) -> Match:
    """Copies a WylMatch."""
    position, game = decode(given.position), given.game
    proofs = [_read_proof(given.proofs[i], position, program)
              for i in range(given.concept_count if given.proofs else 0)]
    match = Match(
        decode(given.file), given.line, decode_all(given.concepts, given.concept_count), position,
        game or None, given.ply if game else None, decode_optional(given.next_move),
        given.move_number if game else None, decode_optional(given.player), decode_optional(given.opponent),
        {decode(tag.name): decode(tag.value) for tag in (given.tags[i] for i in range(given.tag_count))},
        _read_puzzle(given) if given.puzzle_id else None,
        proofs, bool(proofs) and all(proof.repeats for proof in proofs))
    match._diagram = program, position, proofs[0].solution if proofs else []
    return match


MATCH_COLUMNS = ["file", "line", "game", "ply", "move_number", "position", "next_move", "player", "opponent"]
PROOF_COLUMNS = [field.name for field in fields(Proof)]


def _rows(match: Match) -> Iterable[dict[str, Any]]:
    shared = {name: getattr(match, name) for name in MATCH_COLUMNS}
    if match.puzzle:
        shared.update((f"puzzle_{name}", value) for name, value in vars(match.puzzle).items())
    for name, value in match.tags.items():
        shared[f"tag_{name}" if name in shared or name in PROOF_COLUMNS else name] = value
    proofs = [{name: getattr(proof, name) for name in PROOF_COLUMNS} for proof in match.proofs]
    return ({**shared, **proof} for proof in proofs or [{"concept": name} for name in match.concepts])


def to_pandas(matches: Iterable[Match]) -> "pandas.DataFrame":
    """A row for each concept of each match, with the fields of both, and a column for each tag."""
    import pandas

    rows = [row for match in matches for row in _rows(match)]
    columns = dict.fromkeys([*MATCH_COLUMNS, *PROOF_COLUMNS, *(name for row in rows for name in row)])
    types = {"line": "int64", "game": "Int64", "ply": "Int64", "move_number": "Int64", "played": "boolean",
             "repeats": "boolean"}
    return pandas.DataFrame(rows, columns=list(columns)).astype(types)
