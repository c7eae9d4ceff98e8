"""Loading, testing, tagging, explaining and compiling."""
import csv
import io
import pickle
import random
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pandas

import wyl
from support import BACK_RANK, CLUB, FORK, NO_FORK, PUZZLES, ROOT, Case, command

fork = wyl.load("chess/knight_fork")
themes = wyl.load("chess/themes")


class Loading(Case):
    def test_version_and_names(self) -> None:
        self.assertEqual(command("--version"), f"wyl {wyl.__version__}\n")
        both = wyl.load("chess/mate_in_1", "chess/themes:fork", game="crazyhouse")
        self.assertEqual((both.names, both.game), (("mate_in_1", "fork"), "crazyhouse"))
        self.assertEqual(both["fork"].names, ("fork",))
        self.assertRaises(KeyError, lambda: both["skewer"])

    def test_an_error_has_its_message_and_place(self) -> None:
        with self.assertRaises(wyl.Error) as caught:
            wyl.loads("use chess\nconcept a\n    exists mvoe\n", path="a.wyl")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual(error.diagnostics[0][2:5], ("a.wyl", 3, 12))
        self.assertRegex(str(error), r"^a.wyl:3:12: unknown action 'mvoe'\n.*exists mvoe\n.*\^(.|\n)*'move'")
        self.assertRaisesRegex(wyl.Error, "knight_fork", wyl.load, "chess/knight_frok")
        self.assertRaisesRegex(wyl.Error, "nothing to load", wyl.load)
        self.assertRaisesRegex(wyl.Error, "NUL", wyl.load, "chess/knight_fork\0.wyl")

    def test_a_copy_needs_no_file(self) -> None:
        path = Path("mine.wyl")
        path.write_text(fork.text)
        mine = wyl.load(path)
        path.unlink()
        self.assertEqual(pickle.loads(pickle.dumps(mine)).test_many([FORK, NO_FORK]), [True, False])

    def test_every_game(self) -> None:
        games = [name for name in wyl.built_in() if "/" not in name and name != "integration"]
        self.assertGreaterEqual(len(games), 20)
        for game in games:
            with self.subTest(game):
                active = wyl.loads(f"use {game}\nconcept active exists any\n")
                [match] = active.scan(io.StringIO("startpos\n"))
                self.assertIs(active.test(match.position), True)
                self.assertEqual(active.tag(match.position), ["active"])
                ElementTree.fromstring(match.svg)
                self.assertIn(f"wyl_{game}_active(", active.header())

    def test_terms(self) -> None:
        odd = wyl.load("integration/odd_cosine")
        terms = ["int(cos(x)^7, x)", "int(cos(x)^4, x)", "int("]
        self.assertEqual(odd.test_many(terms), [True, False, None])
        self.assertEqual(odd.explain(terms[0]), command("explain", "integration/odd_cosine", terms[0]))
        self.assertIsNone(odd.explain(terms[0]).svg)


class Testing(Case):
    def test_one_position(self) -> None:
        self.assertIs(fork.test(FORK), True)
        self.assertIs(fork.test(NO_FORK), False)
        with self.assertRaisesRegex(wyl.Error, r"^position '\?\[2J'"):
            fork.test("\x1b[2J")
        self.assertRaisesRegex(wyl.Error, "NUL", fork.test, FORK + "\0junk")
        self.assertRaises(TypeError, fork.test, None)
        self.assertIs(fork.test(FORK), True)

    def test_a_search_that_stops_is_never_false(self) -> None:
        endless = wyl.load(ROOT / "tests/faults/endless_holds.wyl")
        with self.assertWarnsRegex(wyl.Warning, "budget"):
            self.assertRaisesRegex(wyl.Error, "budget", endless.test, "startpos")
            self.assertEqual(endless.test_many(["startpos", NO_FORK]), [None, False])

    def test_played_moves(self) -> None:
        mate, position = themes["backRankMate"], "6k1/5ppp/8/8/8/8/1r6/4R1K1 w - -"
        self.assertEqual([mate.test(position, moves) for moves in ("e1e8", ["Re7"], None)],
                         [True, False, False])

    def test_many_agree_with_the_command_across_batches(self) -> None:
        generator = random.Random(1)
        rows = command("positions", "chess", CLUB).splitlines() + [FORK] * 20
        rows = [row if generator.random() < 0.8 else row.replace(generator.choice(row), "x", 1) + "!"
                for row in generator.sample(rows, len(rows))]
        for names in (["chess/knight_fork"], ["chess/mate_in_1", "chess/knight_fork"]):
            printed = command("test", names[0], *(f"--also={name}" for name in names[1:]), *rows)
            expected = [None if line == "error" else "true" in line for line in printed.splitlines()]
            self.assertEqual(set(expected), {True, False, None})
            with mock.patch("wyl._rows.BATCH_SIZE", 7):
                self.assertEqual(wyl.load(*names).test_many(iter(rows)), expected)

    def test_many_with_missing_rows(self) -> None:
        rows = [FORK, None, float("nan"), pandas.NA, "", f"{FORK}\0{FORK}", "\ud800", NO_FORK]
        self.assertEqual(fork.test_many(pandas.Series(rows, dtype=object)), [True, *[None] * 6, False])
        self.assertEqual(fork.test_many([]), [])
        self.assertRaises(TypeError, fork.test_many, FORK)
        self.assertRaises(TypeError, fork.test_many, pandas.DataFrame({"FEN": [FORK]}))
        self.assertRaises(wyl.Error, wyl.load("chess").test_many, [FORK])


class Tagging(Case):
    def test_each_form_agrees_with_the_command(self) -> None:
        printed = list(csv.reader(command("tag", "chess/themes", PUZZLES).splitlines()))[1:]
        expected = [(key, names.split()) for key, names in printed]
        self.assertEqual(themes.tag_files(PUZZLES), expected)
        rows = [row for row in csv.reader(PUZZLES.read_text().splitlines()) if row and "/" in "".join(row)]
        fens, moves = ([row[column] for row in rows] for column in (1, 2))
        names = [names for _, names in expected]
        self.assertTrue(all(names))
        self.assertEqual(list(map(themes.tag, fens, moves)), names)
        with mock.patch("wyl._rows.BATCH_SIZE", 3):
            self.assertEqual(themes.tag_many(fens, [line.split() for line in moves]), names)

    def test_results_are_not_shared(self) -> None:
        themes.tag(BACK_RANK, "a2b2 e1e8").clear()
        themes.tag_many([BACK_RANK], ["a2b2 e1e8"])[0].clear()
        self.assertIn("backRankMate", themes.tag(BACK_RANK, "a2b2 e1e8"))

    def test_bad_rows(self) -> None:
        self.assertRaisesRegex(wyl.Error, "e1d8", themes.tag, BACK_RANK, "a2b2 e1d8")
        self.assertRaisesRegex(wyl.Error, "NUL", themes.tag, BACK_RANK, "a2b2\0e1e8")
        self.assertEqual(fork.tag_many([FORK, BACK_RANK, None, NO_FORK], [None, "e1d8", "", ""]),
                         [["knight_fork"], None, None, []])
        for fens, moves in (([FORK], []), ([], [""]), ([FORK], ["", ""])):
            self.assertRaises(ValueError, fork.tag_many, fens, moves)

    def test_ids_are_not_quoted(self) -> None:
        table = f'PuzzleId,FEN,Moves\n"=a,""b",{BACK_RANK},a2b2 e1e8\nc,{BACK_RANK},e1d8\n'
        with self.assertWarnsRegex(wyl.Warning, "^<stream>:3: .*e1d8"):
            self.assertEqual(fork.tag_files(io.StringIO(table))[0], wyl.Tagged('=a,"b', []))
        self.assertRaises(wyl.Error, fork.tag_files, io.StringIO(table), strict=True)


class Printing(Case):
    def test_an_explanation_is_the_commands_and_draws_itself(self) -> None:
        proof = pickle.loads(pickle.dumps(fork.explain(FORK, board=True)))
        self.assertEqual(proof, command("explain", "chess/knight_fork", FORK, "--board"))
        self.assertEqual(proof._repr_svg_(), command("explain", "chess/knight_fork", FORK, "--svg", "-"))
        page = ElementTree.fromstring(f"<p>{proof._repr_html_()}</p>")
        self.assertEqual([(part.tag, part.text) for part in page], [("img", None), ("pre", proof)])

    def test_a_puzzle_is_explained(self) -> None:
        line = f"{BACK_RANK} moves a2b2 e1e8"
        self.assertEqual(themes["mateIn1"].explain(BACK_RANK, "a2b2 e1e8", puzzle=True, brief=True),
                         command("explain", "chess/themes:mateIn1", line, "--puzzle", "--brief"))

    def test_a_header_is_the_commands(self) -> None:
        self.assertEqual(fork.header(), command("compile", "chess/knight_fork"))
        self.assertEqual(wyl.load("checkers/trap").header(prefix="my_", small=True, parser=False, pieces=2,
                                                          method="rules"),
                         command("compile", "checkers/trap", "--prefix=my_", "--small", "--no-parser",
                                 "--pieces=2", "--method=rules"))
        self.assertRaisesRegex(wyl.Error, "--prefix", fork.header, prefix="1")
