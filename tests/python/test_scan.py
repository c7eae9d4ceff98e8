"""Scans, their matches, and DataFrames."""
import dataclasses
import gzip
import io
import json
import os
import pickle
import tempfile
import warnings
from pathlib import Path
from typing import Any

import pandas

import wyl
from support import CLUB, FORK, GAMES, PUZZLES, SCHOLAR, Case, command

fork = wyl.load("chess/knight_fork")
mate = wyl.load("chess/mate_in_1")


def present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, {})}


class Scanning(Case):
    def assert_like_command(self, matches: wyl.Matches, *arguments: object) -> None:
        printed = command("scan", *arguments, "--format=json").splitlines()
        self.assertTrue(printed)
        self.assertEqual([present(dataclasses.asdict(match)) for match in matches],
                         [present(json.loads(line)) for line in printed])

    def test_a_match_has_the_fields_of_the_json(self) -> None:
        Path("one.fen").write_text(FORK + "\n")
        Path("latin.pgn").write_bytes(b'[White "Ren\xe9"]\n\n' + SCHOLAR.encode())
        paths = [GAMES, CLUB, PUZZLES, "one.fen", "latin.pgn"]
        self.assert_like_command(wyl.load("chess/knight_fork", "chess/mate_in_1").scan(paths),
                                 "chess/knight_fork", "--also=chess/mate_in_1", *paths)

    def test_filters(self) -> None:
        missed = SCHOLAR.replace("Qxf7#", "Qe2")
        Path("a.pgn").write_text("".join(
            f'[White "{white}"]\n[Black "{black}"]\n[WhiteElo "{elo}"]\n\n{moves}'
            for white in ("Cy", "Ann") for black in ("Di", "Bob") for elo in (1500, 2100)
            for moves in (SCHOLAR, missed, missed, missed)))
        self.assert_like_command(
            mate.scan("a.pgn", player="ann", against="bob", where="WhiteElo>=2000", missed=True, limit=2),
            "chess/mate_in_1", "a.pgn", "--player=ann", "--against=bob", "--where=WhiteElo>=2000", "--missed",
            "--limit=2")
        self.assertRaisesRegex(wyl.Error, "limit", mate.scan, "a.pgn", limit=0)
        self.assertRaisesRegex(wyl.Error, "needs --engine", list, mate.scan("a.pgn", unique=True))

    def test_an_engine(self) -> None:
        engine = "/usr/games/stockfish"
        self.assert_like_command(fork.scan(GAMES, engine=engine, nodes=500, threads=1),
                                 "chess/knight_fork", GAMES, f"--engine={engine}", "--nodes=500", "-j1")

    def test_open_files_leave_nothing_behind(self) -> None:
        # A scan that another test dropped may still have files in the shared temporary folder.
        self.addCleanup(setattr, tempfile, "tempdir", tempfile.tempdir)
        tempfile.tempdir = os.getcwd()
        streams = io.StringIO(SCHOLAR), io.BytesIO(gzip.compress(SCHOLAR.encode()))
        self.assertEqual([(match.file, match.proofs) for match in mate.scan(*streams, proofs=False)],
                         [("<stream>", []), ("<stream 2>", [])])
        self.assertRaises(TypeError, list, mate.scan(io.StringIO(SCHOLAR), 7))
        self.assertEqual(os.listdir(tempfile.gettempdir()), [])

    def test_a_bad_game_is_a_warning_or_an_error(self) -> None:
        Path("a.pgn").write_text("1. e5 *\n\n" * 150 + SCHOLAR)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self.assertEqual([match.game for match in mate.scan("a.pgn")], [151])
        self.assertEqual((len(caught), caught[0].filename, caught[0].category), (101, __file__, wyl.Warning))
        self.assertRegex(str(caught[0].message), "^a.pgn:1: game 1, ply 1: .*e5")
        matches = mate.scan("a.pgn", strict=True)
        self.assertEqual(next(matches).game, 151)
        self.assertRaisesRegex(wyl.Error, "further errors are not shown$", next, matches)

    def test_an_unreadable_file_is_an_error(self) -> None:
        Path("cut.gz").write_bytes(gzip.compress(GAMES.read_bytes())[:-20])
        for path in ("absent.pgn", "cut.gz"):
            self.assertRaisesRegex(wyl.Error, path, list, mate.scan(path))

    def test_matches_and_proofs_draw_themselves(self) -> None:
        match = pickle.loads(pickle.dumps(next(mate.scan(io.StringIO(SCHOLAR)))))
        self.assertRegex(match._repr_svg_(), "(?s)<svg.*Qxf7#")
        self.assertEqual(match.proofs[0]._repr_svg_(), match.svg)


class Frames(Case):
    def test_a_row_for_each_proof(self) -> None:
        both = wyl.load("chess/mate_in_1", "chess/mate_within_2")
        frame = both.scan(io.StringIO('[White "Ann"]\n[line "x"]\n\n' + SCHOLAR)).to_pandas()
        self.assertEqual(frame[["concept", "ply", "White", "line", "tag_line", "solution"]].values.tolist(),
                         [[name, 6, "Ann", 4, "x", ["Qxf7#"]] for name in both.names])

    def test_puzzles_and_positions(self) -> None:
        frame = fork.scan(io.StringIO(f"{FORK}\n"), io.StringIO(f"PuzzleId,FEN,Moves\na,{FORK},e8d8\n"),
                          proofs=False).to_pandas()
        self.assertEqual(frame.ply.isna().tolist(), [True, False])
        self.assertEqual((frame.puzzle_id[1], list(frame.concept)), ("a", ["knight_fork"] * 2))

    def test_no_matches(self) -> None:
        self.assertEqual(wyl.to_pandas([]).position.tolist(), [])

    def test_pandas_takes_matches_itself(self) -> None:
        self.assertEqual(pandas.DataFrame(fork.scan(GAMES)).game.tolist(), [1, 3])
