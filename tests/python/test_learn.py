"""Lessons from positions and from played moves."""
import pickle
from pathlib import Path

import wyl
from support import PUZZLES, ROOT, Case, command

TRAPS = ["B:W10:BK2", "W:W15:BK7"]


class Learning(Case):
    def test_from_positions(self) -> None:
        trap = pickle.loads(pickle.dumps(wyl.learn("checkers", "trap", examples=TRAPS)))
        self.assertEqual(trap.text, command("learn", "checkers", "trap", "-e", TRAPS[0], "-e", TRAPS[1]))
        self.assertEqual(trap.test_many(["B:W23:B15", "B:W32:B1"]), [True, False])
        self.assertEqual(trap.score, wyl.Score(wyl.Coverage(2, 0, 2, 0), None, 0, 0))

    def test_in_other_games(self) -> None:
        for game, name in (("gomoku", "open_four"), ("draughts", "king_shot"), ("shogi", "gold_on_head")):
            yes, no = (ROOT / f"domains/{game}/{name}{end}" for end in (".fen", ".not.fen"))
            self.assertEqual(wyl.learn(game, name, files=yes, near_miss_files=no).text,
                             command("learn", game, name, yes, "--not", no))

    def test_a_saved_lesson_is_extended(self) -> None:
        wyl.learn("checkers", "trap", TRAPS[0], output="trap.wyl")
        trap = wyl.learn("checkers", "trap", TRAPS[1], "B:W32:B1", output=Path("trap.wyl"))
        self.assertEqual((trap.score.training, trap.text), ((2, 1, 2, 0), Path("trap.wyl").read_text()))

    def test_a_written_rule_is_kept(self) -> None:
        Path("trap.wyl").write_text("use checkers\nconcept trap exists any\n")
        self.assertRaisesRegex(wyl.Error, "force", wyl.learn, "checkers", "trap", TRAPS, output="trap.wyl")
        self.assertFalse(wyl.learn("checkers", "trap", TRAPS, output="trap.wyl", force=True).test("B:W32:B1"))

    def test_bad_lessons(self) -> None:
        self.assertRaisesRegex(wyl.Error, "not a position", wyl.learn, "checkers", "trap", ["nonsense"])
        self.assertRaisesRegex(wyl.Error, "depth", wyl.learn, "checkers", "trap", TRAPS, depth=-1)
        self.assertRaises(wyl.Error, wyl.learn, "checkers", "trap", TRAPS, depth=0)

    def test_from_played_moves(self) -> None:
        mates = ROOT / "domains/chess/smothered_mate.csv"
        with mates.open() as file:
            motif = wyl.learn("chess", "smothered", files=file, near_miss_files=PUZZLES, played=True)
        self.assertEqual(motif.text,
                         command("learn", "chess", "smothered", mates, "--not", PUZZLES, "--played"))
        covered = [sum(bool(row.themes) for row in motif.tag_files(path)) for path in (mates, PUZZLES)]
        training = motif.score.training
        self.assertEqual([training.examples_covered, training.others_covered], covered)
        self.assertEqual(training.precision, covered[0] / sum(covered))
