#!/usr/bin/env python3
"""Finds exercises without wyl's concepts: gives Stockfish each position on standard input, which
are those of some games in order, and prints the ones that have only one good move, unless that is a
recapture. The argument is the limit of nodes.
"""
import re
import sys

sys.dont_write_bytecode = True
from stockfish import Stockfish, has_only_move  # noqa: E402 (after the line above, to leave no cache)


def board_of(fen: str) -> dict[str, str]:
    ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), fen.split()[0]).split("/")
    return {f"{file}{8 - row}": piece
            for row, rank in enumerate(ranks) for file, piece in zip("abcdefgh", rank) if piece != "."}


def is_recapture(previous: str, fen: str, move: str) -> bool:
    before, board, target = board_of(previous), board_of(fen), move[2:4]
    return len(board) < len(before) and target in board and board[target] != before.get(target)


def main() -> None:
    fens = sys.stdin.read().splitlines()
    with Stockfish(int(sys.argv[1])) as engine:
        for previous, fen in zip([fens[0], *fens], fens):
            lines = engine.search(fen, 2)
            if has_only_move(lines, 0.7) and not is_recapture(previous, fen, lines[0].move):
                print(fen)


if __name__ == "__main__":
    main()
