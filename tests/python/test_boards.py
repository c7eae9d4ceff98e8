"""Boards and games. Debian has no python-chess, so the tests of the real ones run only where it is
installed, and the others use objects with the same methods."""
import importlib.util
import io
import random
import unittest
from types import SimpleNamespace

import wyl
from support import BACK_RANK, FORK, NO_FORK, SCHOLAR, Case

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MOVES = [SimpleNamespace(uci=word.__str__) for word in "e2e4 0000 d1h5 b8c6 f1c4 g8f6 h5f7".split()]

fork = wyl.load("chess/knight_fork")
mate = wyl.load("chess/mate_in_1")


def board(fen: str, **attributes: object) -> SimpleNamespace:
    return SimpleNamespace(fen=lambda: fen, **attributes)


game = SimpleNamespace(board=lambda: board(START), mainline_moves=lambda: MOVES, game=lambda: SCHOLAR)


class LookAlikes(Case):
    def test_boards(self) -> None:
        self.assertIs(fork.test(board(FORK)), True)
        self.assertEqual(fork.test_many([board(NO_FORK), FORK]), [False, True])
        self.assertEqual(fork.explain(board(FORK)), fork.explain(FORK))
        self.assertEqual(wyl.learn("chess", "a", board(FORK)).text, wyl.learn("chess", "a", [FORK]).text)
        self.assertEqual(mate.tag(board(BACK_RANK), ["a2b2", "Re8#"]), ["mate_in_1"])

    def test_games(self) -> None:
        self.assertEqual((mate.test(game), mate.tag(game)), (False, ["mate_in_1"]))
        played = board(NO_FORK, move_stack=MOVES, root=game.board)
        self.assertEqual([(match.file, match.game, match.ply) for match in mate.scan([game, game], played)],
                         [("<games>", 1, 6), ("<games>", 2, 6), ("<boards 2>", 1, 6)])

    def test_a_board_of_other_rules_is_refused(self) -> None:
        for name, other in (("threecheck", board(FORK, uci_variant="3check")),
                            ("chess960", board(FORK, chess960=True))):
            self.assertRaisesRegex(wyl.Error, "the concept is of chess", fork.test, other)
            self.assertIs(wyl.load("chess/knight_fork", game=name).test(other), True)


@unittest.skipUnless(importlib.util.find_spec("chess"), "python-chess is not installed")
class PythonChess(Case):
    def test_random_games_of_every_variant(self) -> None:
        import chess.pgn
        import chess.variant

        generator = random.Random(1)
        starts = {name: chess.variant.find_variant(name)() for name in
                  ("chess", "crazyhouse", "atomic", "antichess", "kingofthehill", "horde", "racingkings")}
        starts.update(threecheck=chess.variant.ThreeCheckBoard(), chess960=chess.Board.from_chess960_pos(3))
        for name, start in starts.items():
            active = wyl.loads(f"use {name}\nconcept active exists any\n")
            for _ in range(5):
                played, boards = start.copy(), []
                while len(boards) < 120 and (moves := list(played.legal_moves)):
                    boards.append(played.copy(stack=False))
                    played.push(generator.choice([*filter(played.is_castling, moves)] or moves))
                boards.append(played)
                expected = [any(each.legal_moves) for each in boards]
                self.assertEqual(active.test_many(boards), expected, name)
                record = chess.pgn.Game.from_board(played)
                self.assertEqual(active.tag(record), ["active"])
                for source in (record, played):
                    found = list(active.scan(source, proofs=False, strict=True))
                    self.assertEqual(len(found), sum(expected), name)

    def test_the_nodes_of_a_game(self) -> None:
        import chess.pgn

        record = chess.pgn.read_game(io.StringIO(SCHOLAR))
        self.assertEqual(mate.test_many(record.mainline()), [False] * 5 + [True, False])
        self.assertEqual(mate.tag_files(record, record), [("1", ["mate_in_1"]), ("2", ["mate_in_1"])])
