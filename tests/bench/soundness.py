#!/usr/bin/env python3
"""Prints how many of a scan's matches Stockfish agrees with, at ten times wyl's default nodes.

Each SCAN is a concept and any options, as one argument. Its first matches are judged, and half as
many of those that it calls missed. A mate counts as a hundred pawns. `wyl`, `pgn-extract` and
`stockfish` must be on the PATH.
"""
import argparse
import json
import os
import re
import sys
from typing import NamedTuple

sys.dont_write_bytecode = True
from stockfish import WINNING, Stockfish, has_only_move  # noqa: E402 (so as to leave no cache)
from themes import output_of, print_row  # noqa: E402

NODES, GAP, MARGIN = 500_000, 0.5, 150


class Match(NamedTuple):
    fen: str
    first_move: str
    next_move: str | None


def matches_of(scan: list[str], limit: int) -> list[Match]:
    lines = output_of(["wyl", "scan", *scan, "--limit", str(limit), "--format", "json"]).splitlines()
    return [Match(m["position"], m["proofs"][0]["first_move"], m["next_move"])
            for m in map(json.loads, lines) if not m["repeats"]]


def as_uci(fen: str, move: str) -> str:
    game = output_of(["pgn-extract", "-s", "-l", os.devnull, "-Wuci"],
                     f'[SetUp "1"]\n[FEN "{fen}"]\n\n{move} *\n\n')
    return re.search(r"^[a-h]\w+", game, re.MULTILINE)[0].lower()


def score_of(engine: Stockfish, fen: str, move: str) -> int:
    return engine.search(fen, only=as_uci(fen, move))[0].score


def judge_first_move(engine: Stockfish, match: Match) -> tuple[bool, bool]:
    """Does it win, and is it the only good move?"""
    lines, move = engine.search(match.fen, 2), as_uci(match.fen, match.first_move)
    scores = dict(lines)
    wins = lines[0].score >= WINNING and (
        scores[move] if move in scores else score_of(engine, match.fen, match.first_move)) >= WINNING
    return wins, lines[0].move == move and has_only_move(lines, GAP)


def is_mistake(engine: Stockfish, match: Match) -> bool:
    first, made = (score_of(engine, match.fen, move) for move in (match.first_move, match.next_move))
    return first - made >= MARGIN


def share(verdicts: list[bool]) -> str:
    return f"{sum(verdicts) / max(len(verdicts), 1):.0%} of {len(verdicts)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games")
    parser.add_argument("scans", nargs="+", metavar="SCAN")
    parser.add_argument("--matches", type=int, default=100, help="the limit of each scan")
    arguments = parser.parse_args()

    print_row(["Scan", "The first move wins", "It is the only good move", "`missed` is 1.5 pawns worse"])
    print_row(["---"] * 4)
    with Stockfish(NODES) as engine:
        for options in arguments.scans:
            scan = [*options.split(), arguments.games]
            judged = [judge_first_move(engine, match) for match in matches_of(scan, arguments.matches)]
            missed = matches_of([*scan, "--missed"], arguments.matches // 2)
            print_row([f"`{options}`", *(share(list(column)) for column in zip(*judged)),
                       share([is_mistake(engine, match) for match in missed])])


if __name__ == "__main__":
    main()
