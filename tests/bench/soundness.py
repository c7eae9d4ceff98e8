#!/usr/bin/env python3
"""Prints how often Stockfish finds a match's first move more than two pawns worse than its best.

Matches are drawn at random from a file of games. A mate counts as a hundred pawns. `wyl`,
`pgn-extract` and `stockfish` must be on the PATH.
"""
import argparse
import json
import random
import re
import subprocess
import sys

sys.dont_write_bytecode = True
from themes import output_of, print_row  # noqa: E402 (after the line above, so as to leave no cache)

DEPTH, MARGIN, MATE = 12, 200, 10000


def matches_of(concept, games):
    """Each matching position, with the first move of its proof."""
    scan = output_of(["wyl", "scan", concept, games, "--format", "json"])
    return [(m["position"], m["proofs"][0]["first_move"]) for m in map(json.loads, scan.splitlines())]


def as_uci(matches):
    games = "".join(f'[SetUp "1"]\n[FEN "{fen}"]\n\n{move} *\n\n' for fen, move in matches)
    return re.findall(r"^[a-h]\w+", output_of(["pgn-extract", "-s", "-Wuci"], games), re.MULTILINE)


def search(engine, fen, limit=""):
    """The best move and its score, in hundredths of a pawn."""
    print(f"ucinewgame\nposition fen {fen}\ngo depth {DEPTH} {limit}", file=engine.stdin, flush=True)
    while not (line := engine.stdout.readline()).startswith("bestmove"):
        if found := re.search(r"score (cp|mate) (-?\d+)", line):
            value = int(found[2])
            score = value if found[1] == "cp" else MATE if value > 0 else -MATE
    return line.split()[1], score


def judge(engine, fen, move):
    """Is the move much worse than the best, and is its maker then not even a pawn ahead?"""
    best, most = search(engine, fen)
    score = most if best == move else search(engine, fen, f"searchmoves {move}")[1]
    return most - score > MARGIN, most - score > MARGIN and score < 100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games")
    parser.add_argument("concepts", nargs="+")
    parser.add_argument("--matches", type=int, default=200, help="how many of each are judged")
    arguments = parser.parse_args()

    print_row(["Concept", "Matches", "Judged", "Two pawns worse", "And not a pawn ahead"])
    print_row(["---"] * 5)
    with subprocess.Popen(["stockfish"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        for concept in arguments.concepts:
            matches = matches_of(concept, arguments.games)
            drawn = random.Random(0).sample(matches, min(arguments.matches, len(matches)))
            moves = as_uci(drawn)
            judged = [judge(engine, fen, move.lower()) for (fen, _), move in zip(drawn, moves, strict=True)]
            shares = [f"{sum(column) / len(drawn):.0%}" for column in zip(*judged)]
            print_row([f"`{concept}`", f"{len(matches):,}", len(drawn), *shares])


if __name__ == "__main__":
    main()
