#!/usr/bin/env python3
"""Prints F1 against Lichess's themes, from the position alone, as a Markdown table.

The library is scored as it ships. "Unattended" is the mean over draws, each of which gives `wyl
learn` random rows of the theme, other rows as near misses, and any rows as a background. No row
that is taught with, or that ships, is scored. `wyl` and `zstd` must be on the PATH.
"""
import argparse
import csv
import os
import random
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "domains" / "chess"
NEW_NAMES = {"chess": "plain", "pawn": "soldier", "knight": "horse", "bishop": "elephant",
             "rook": "chariot", "queen": "vizier", "king": "shah"}


def plain_chess():
    rules = (LIBRARY / "chess.wyl").read_text().partition("\nfacts ")[0]
    return re.sub(r"\w+", lambda word: NEW_NAMES.get(word[0], word[0]), rules) + "\n"


def is_tactic(row):
    return len(row["Moves"].split()) == 4 and "mate" not in row["Themes"].split()


def is_short_mate(row):
    return bool({"mateIn1", "mateIn2"} & set(row["Themes"].split()))


# Each theme's concept, and the rows among which it is scored.
THEMES = {
    "fork": ("fork", is_tactic),
    "skewer": ("skewer_attack", is_tactic),
    "discoveredAttack": ("discovered_attack", is_tactic),
    "pin": ("pin_attack", is_tactic),
    "trappedPiece": ("trapped_piece", is_tactic),
    "smotheredMate": ("smothered_mate", is_short_mate),
    "backRankMate": ("back_rank_mate", is_short_mate),
    "doubleCheck": ("double_check_mate", is_short_mate),
}
# These have no concept in the library.
OTHER_THEMES = {f"{name}Mate": (None, is_short_mate)
                for name in ("anastasia", "hook", "arabian", "boden", "dovetail")}


def output_of(command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def read_rows(path):
    return list(csv.DictReader(output_of(["zstd", "-dcf", path]).splitlines()))


def as_csv(rows):
    return "PuzzleId,FEN,Moves\n" + "".join(f"{r['PuzzleId']},{r['FEN']},{r['Moves']}\n" for r in rows)


def positions_of(rows):
    """The position that each row poses, with no solution."""
    posed = [{**row, "Moves": " ".join(row["Moves"].split()[:2])} for row in rows]
    return "".join(output_of(["wyl", "positions", "chess"], as_csv(posed)).splitlines(True)[::2])


def has_theme(row, theme):
    return theme in row["Themes"].split()


def verdicts(concept, positions):
    return [word == "true" for word in output_of(["wyl", "test", concept], positions).split()]


def score(concept, positions, labels):
    """Precision, recall and F1."""
    found = verdicts(concept, positions)
    hits = sum(a and b for a, b in zip(found, labels, strict=True))
    return hits / max(sum(found), 1), hits / sum(labels), 2 * hits / (sum(found) + sum(labels))


def processor_time():
    return os.times().children_user + os.times().children_system


def learn_unattended(folder, theme, rows, seed, options):
    """The file of one draw's concept, or None if learning failed, and the processor time that it took."""
    draw = random.Random(f"{theme} {seed}")
    lesson = {
        "examples": draw.sample([r for r in rows if has_theme(r, theme)], options.examples),
        "not": draw.sample([r for r in rows if not has_theme(r, theme)], options.near_misses),
        "background": draw.sample(rows, options.background),
    }
    (folder / "plain.wyl").write_text(plain_chess())
    command = f"wyl learn {'plain.wyl' if options.no_facts else 'chess'} c --noise {options.noise}"
    for role, drawn in lesson.items():
        if drawn:
            (folder / role).write_text(positions_of(drawn) if options.bare else as_csv(drawn))
            command += f" {role}" if role == "examples" else f" --{role} {role}"
    concept = folder / f"{theme}_{seed}.wyl"
    began = processor_time()
    learned = subprocess.run([*command.split(), "-o", concept], cwd=folder, capture_output=True)
    return concept if learned.returncode == 0 else None, processor_time() - began


def unattended_cells(theme, rows, positions, labels, options):
    """A draw that fails scores 0."""
    scores, seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.draws):
            concept, took = learn_unattended(Path(folder), theme, rows, seed, options)
            scores.append(score(concept, positions, labels)[2] if concept else 0)
            seconds.append(took)
    return [f"{statistics.mean(scores):.3f}", f"{min(scores):.2f}", f"{max(seconds):.1f} s"]


def print_row(cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("taught", help="puzzle CSV from which the draws are made")
    parser.add_argument("scored", help="puzzle CSV on which concepts are scored")
    parser.add_argument("--draws", type=int, default=30, help="0 scores the library alone")
    parser.add_argument("--theme", action="append", choices=THEMES | OTHER_THEMES)
    for option, default in ("--examples", 20), ("--near-misses", 20), ("--background", 1000), ("--noise", 8):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--bare", action="store_true", help="teach with positions, and no solutions")
    parser.add_argument("--no-facts", action="store_true", help="teach in a renamed chess with no facts")
    arguments = parser.parse_args()

    shipped = {row["PuzzleId"] for path in LIBRARY.glob("*.csv") for row in read_rows(path)}
    scored = [row for row in read_rows(arguments.scored) if row["PuzzleId"] not in shipped]
    held_out = {row["PuzzleId"] for row in scored}
    taught = [row for row in read_rows(arguments.taught) if row["PuzzleId"] not in held_out]

    heads = ["Theme", "Rows", "Precision", "Recall", "Library F1"]
    heads += ["Unattended F1", "Worst draw", "Slowest draw"] if arguments.draws else []
    print_row(heads)
    print_row(["---"] * len(heads))
    for theme in arguments.theme or THEMES:
        concept, belongs = (THEMES | OTHER_THEMES)[theme]
        rows = list(filter(belongs, scored))
        positions, labels = positions_of(rows), [has_theme(row, theme) for row in rows]
        cells = [f"`{theme}`", f"{sum(labels)} of {len(rows):,}"]
        figures = score(f"chess/{concept}", positions, labels) if concept else []
        cells += [f"{figure:.3f}" for figure in figures] or ["-"] * 3
        if arguments.draws:
            pool = list(filter(belongs, taught))
            cells += unattended_cells(theme, pool, positions, labels, arguments)
        print_row(cells)


if __name__ == "__main__":
    main()
